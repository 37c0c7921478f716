"""."""

from nbviz.ui import shell

shell.frame("your_data")
