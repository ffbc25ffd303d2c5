"""Where in a sheet the two columns are."""
