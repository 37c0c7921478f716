"""One module for each kind of question. Each has a `draw`, which may return None to try again."""
