"""A user's file as a table for the lessons.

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
