"""A visitor's own file: receiving it, showing what was made of it, and classifying new rows."""
