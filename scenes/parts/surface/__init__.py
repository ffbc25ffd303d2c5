"""The cost surface, in 3D and as a map."""
