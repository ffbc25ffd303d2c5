"""The 3D surface of any objective, as a block of land that is cut upright at its edges."""
