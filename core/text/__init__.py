"""How numbers, symbols and sentences are written and spoken."""
