"""What every clip stands on: beats, captions, the theme and the stage."""
