"""The pictures of Recap: one for each point, and a gallery of them all."""
