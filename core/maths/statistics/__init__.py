"""How far the best line can be trusted."""
