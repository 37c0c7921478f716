"""."""

from nbviz.ui import shell

shell.frame("practice")
