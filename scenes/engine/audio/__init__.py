"""Speech, and the sound of a finished clip."""
