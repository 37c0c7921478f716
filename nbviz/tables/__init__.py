"""A user's file as a table for the lessons.

`reader.py` takes a file through the first three of these steps, and the app adds the fourth:

1. `formats/` turns its bytes into rows of cells.
2. `layout/` finds the header, and leaves out the rows and columns that are not data.
3. `values/` turns each column of text into numbers or labels.
4. `roles/` chooses the class column, and the kind of each feature.

`new_rows/` reads a second file in the same way, and matches its columns to the first's.

Public: `read_table`, and its result's `frame` and `notes`. The other names serve the app.
"""

from nbviz.tables.download import to_csv
from nbviz.tables.limits import Limits
from nbviz.tables.new_rows.reader import Doubt, Match, read_new_rows
from nbviz.tables.reader import Reading, Table, read_table
from nbviz.tables.roles.assignment import Roles, apply_roles, guess_roles

__all__ = [
    "Doubt",
    "Limits",
    "Match",
    "Reading",
    "Roles",
    "Table",
    "apply_roles",
    "guess_roles",
    "read_new_rows",
    "read_table",
    "to_csv",
]
