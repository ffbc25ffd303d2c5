"""The lesson as one file: slides, a film, a handout or a SCORM package. And single pictures."""
