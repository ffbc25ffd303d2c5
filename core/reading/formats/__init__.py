"""Each kind of source, to a sheet of cells."""
