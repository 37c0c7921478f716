"""Which rows are the header, which are cases, and which are neither."""
