"""How large a table may be, and the refusal when it is larger."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from nbviz.model import DataError

# Streamlit counts its upload limit in the same unit.
MEGABYTE = 2**20
# A word count costs a model one number for each class. Any other feature may cost a thousand.
MOST_FEATURES = 1000
# In MB, from `benchmarks/memory.py` and `soak.py`: what the server takes with a class on it, and
# what to allow for each MB of a file while it is read and its views are worked out.
_SERVER_MEMORY, _MEMORY_PER_MEGABYTE = 500, 32

_VARIABLES = {
    "megabytes": "NBVIZ_MAX_MB",
    "rows": "NBVIZ_MAX_ROWS",
    "columns": "NBVIZ_MAX_COLUMNS",
    "classes": "NBVIZ_MAX_CLASSES",
}


@dataclass(frozen=True)
class Limits:
    megabytes: int = 50
    rows: int = 500_000
    columns: int = 5000
    classes: int = 50

    @classmethod
    def from_env(cls, environment: Mapping[str, object]) -> Self:
        """The host's limits. A setting can lower a limit, never raise it."""
        lowered = {}
        for field, variable in _VARIABLES.items():
            setting = str(environment.get(variable, "")).strip()
            if not setting:
                continue
            least = 2 if field == "classes" else 1
            if not setting.isdecimal() or int(setting) < least:
                raise DataError(
                    f"{variable} is “{setting}”. Set it to a whole number, {least} or more."
                )
            lowered[field] = min(int(setting), getattr(cls, field))
        return cls(**lowered)

    def fitted_to(self, memory: int) -> Self:
        """Lowered for a process with `memory` bytes. The row limit falls in proportion."""
        megabytes = max(1, (memory // MEGABYTE - _SERVER_MEMORY) // _MEMORY_PER_MEGABYTE)
        rows = Limits.rows * megabytes // Limits.megabytes
        return replace(self, megabytes=min(self.megabytes, megabytes), rows=min(self.rows, rows))

    @property
    def size(self) -> int:
        """The largest file, in bytes."""
        return self.megabytes * MEGABYTE

    @property
    def cells(self) -> int:
        """As many cells as the largest CSV holds. A sparse or packed file may not hold more."""
        return self.size // 2

    def check_size(self, size: int) -> None:
        if size > self.size:
            raise DataError(
                f"The file is larger than the limit of {self.megabytes:,} MB. "
                "Save a sample of its rows, or fewer columns."
            )

    def check_shape(self, rows: int, columns: int) -> None:
        if columns > self.columns:
            raise DataError(
                f"The table has {columns:,} columns, and the limit is {self.columns:,}. "
                "Save only the columns that you need."
            )
        if rows > self.rows:
            raise DataError(
                f"The table has more rows than the limit of {self.rows:,}. Save a sample of them."
            )
        if rows * columns > self.cells:
            raise DataError(
                f"The table has more cells than the limit of {self.cells:,}. "
                "Save a sample of its rows, or fewer columns."
            )
