"""The command, and the formats that the build and the course page share."""
