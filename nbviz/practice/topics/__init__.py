"""One module for each topic. Each has a `draw`, which may return None to try again."""
