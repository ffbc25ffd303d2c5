"""Statistics of the data: its summary, and how far its best line can be trusted."""
