"""A file's bytes to rows of cells, for each format."""
