"""Review questions, by the clip that they belong to. No clip imports them."""
