"""The normal equations, in algebra and on the map."""
