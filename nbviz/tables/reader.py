"""`read_table`: a file, as people really save it, to a table and notes on what was done."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import pandas as pd

from nbviz.model import DataError, Note
from nbviz.tables.formats.archives import unpacked
from nbviz.tables.formats.arff import is_arff, parse_arff
from nbviz.tables.formats.decoding import as_utf8, lines_of
from nbviz.tables.formats.delimited import split_rows, unwrapped
from nbviz.tables.formats.r_files import is_r_file, read_r_file
from nbviz.tables.formats.workbook import is_workbook, read_sheet
from nbviz.tables.layout.body import RowFitter, to_columns, used_positions, without_blanks
from nbviz.tables.layout.header import check_spaced_header, column_names, find_layout
from nbviz.tables.layout.sections import first_table
from nbviz.tables.layout.summary_rows import case_rows, without_subtotals
from nbviz.tables.limits import Limits
from nbviz.tables.provenance import remember
from nbviz.tables.values.cells import Row
from nbviz.tables.values.columns import Column
from nbviz.tables.values.declared import UNKNOWN, Attribute
from nbviz.tables.values.findings import Findings
from nbviz.tables.values.numerals import choose_decimals
from nbviz.tables.wording import quoted

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
Progress = Callable[[float, str], None]

_HEAD_ROWS = 200
_HEAD_CELLS = 100_000
_FEW_CELLS = 1000
# The share of the progress bar that goes to rows; the rest goes to columns.
_ROWS_SHARE = 0.6
_NO_ROWS = "The file has no rows of data. Check that the table was saved in it"


@dataclass(frozen=True)
class Reading:
    """How a file was read, whether guessed or given. None does not apply to its format."""

    format: str  # text, arff, r, xlsx, xlsb, xls or ods
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    delimiter: str | None = None  # " " is any run of spaces, and "" is a single column.
    decimal: str = "."
    header: bool = True
    skip: int = 0
    markers: Mapping[str, int] = field(default_factory=dict)  # Found, whether kept or not.

    @property
    def declared(self) -> bool:
        """Whether the file names and types its columns, so that it has no layout to set."""
        return self.format in ("arff", "r")


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notes: tuple[Note, ...]
    reading: Reading
    units: Mapping[str, str]
    spellings: Mapping[str, "pd.Series[Any]"] = field(default_factory=dict)
    """As labels, the numeric columns in which two codes are the same number."""
    typed: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The cells as the file has them, if the job asked for that."""
    raw: Sequence[Sequence[str]] = ()
    """If the file is small, its rows of cells before any were left out or converted."""


def read_table(
    path_or_file: Source,
    *,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    keep: Collection[str] = (),
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Table:
    """Read text, a workbook, ARFF or an R file, compressed or not, or raise `DataError`.

    The content decides the format. An option left at None is guessed. `skip` counts the lines
    above the table, blank ones too, and `keep` lists the missing markers (or spellings of a
    label) to keep as categories of their own.
    """
    kept = [keep] if isinstance(keep, str) else list(keep)
    job = Job(limits or Limits(), kept, sheet, delimiter, decimal, encoding, header, skip)
    job.progress = progress or job.progress
    job.progress(0, "Opening the file")
    data, was_text = _load(path_or_file, job.limits)
    job.encoding = "utf-8" if was_text else encoding
    table = job.read(data)
    job.progress(1, "Done")
    return table


def _load(source: Source, limits: Limits) -> tuple[bytes, bool]:
    """The source's bytes, never reading far past the limit, and whether it was text already."""
    content: str | bytes
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                content = file.read(limits.size + 1)
        elif isinstance(source, bytes | bytearray | memoryview):
            content = source
        else:
            if source.seekable():  # An upload is read again whenever an option changes.
                source.seek(0)
            content = source.read(limits.size + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise DataError(f"The file cannot be read ({cause}). Check it and try again.") from None
    data = content.encode(errors="replace") if isinstance(content, str) else bytes(content)
    limits.check_size(len(data))
    return data, isinstance(content, str)


@dataclass
class Job:
    """One reading of one file: its options, and what it has found so far."""

    limits: Limits
    keep: Collection[str]
    sheet: str | int | None = None
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header: bool | None = None
    skip: int | None = None
    as_typed: bool = False
    """For new rows: keep the cells as they were typed, and each column in its position."""
    progress: Progress = lambda share, step: None
    notes: list[Note] = field(default_factory=list, init=False)
    findings: Findings = field(default_factory=Findings, init=False)
    typed: pd.DataFrame = field(default_factory=pd.DataFrame, init=False)
    raw: list[list[str]] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            mark = quoted(self.decimal)
            raise DataError(f"The decimal mark cannot be {mark}. Choose a point or a comma.")
        if self.skip is not None and not 0 <= self.skip < 2**31:
            raise DataError(
                f"Cannot skip {self.skip} rows. Give the number of rows above the table."
            )

    def read(self, data: bytes) -> Table:
        data = unpacked(data, self.limits, self.notes)
        if is_workbook(data):
            kind, reply = read_sheet(data, self.sheet, self.limits, self.notes)
            reading = Reading(kind, *reply.sheet(self.notes, guessed=self.sheet is None))
            below = (row for row in reply.rows(self._report_rows) if row[0] > (self.skip or 0))
            return self._from_rows(unwrapped(below, self.notes), reading)
        if is_r_file(data):
            reply = read_r_file(data, self.sheet, self.limits, self.notes)
            reading = Reading("r", *reply.sheet(self.notes, guessed=self.sheet is None))
            columns = [Attribute(*column) for column in reply.messages["columns"]]
            return self._from_declared(columns, reply.rows(self._report_rows), reading)
        data, encoding = as_utf8(data, self.encoding, self.notes)
        lines = lines_of(data, self._report_rows)
        if is_arff(lines_of(data)):
            columns, rows = parse_arff(lines, self.limits)
            return self._from_declared(columns, rows, Reading("arff", encoding=encoding))
        rows, found = split_rows(lines, self.delimiter, self.skip or 0, self.notes)
        if self.delimiter is None and not found:
            rows = unwrapped(rows, self.notes)
        return self._from_rows(rows, Reading("text", encoding=encoding, delimiter=found))

    def _from_declared(
        self, attributes: list[Attribute], rows: Iterator[Row], reading: Reading
    ) -> Table:
        if not attributes:
            raise DataError(f"{_NO_ROWS}.")
        cells = to_columns(rows, len(attributes), self.limits)
        names = self._named(cells, [attribute.name for attribute in attributes])
        self.typed = self.typed.replace(UNKNOWN, "?")
        columns = {
            name: attribute.convert(name, column, self.keep, self.findings)
            for name, attribute, column in zip(names, attributes, cells, strict=True)
        }
        return self._table(columns, reading, {}, {})

    def _from_rows(self, rows: Iterator[Row], reading: Reading) -> Table:
        rows = without_blanks(rows)
        head = self._head(rows)
        if sum(len(cells) for _, cells in head) <= _FEW_CELLS and len(head) < _HEAD_ROWS:
            self.raw = [[*cells] for _, cells in head]
        layout = find_layout(head, self.header, self.skip, self.notes)
        if reading.delimiter == " ":
            check_spaced_header(layout)
        fitter = RowFitter(layout.width, layout.header)
        rows = first_table(chain(layout.body, rows), layout.header, self.notes)
        cells = to_columns(fitter.rows(rows), layout.width, self.limits)
        cases = case_rows(cells, self.notes)
        self.notes += fitter.notes(cases)
        if cases != slice(0, len(cells[0])):
            cells = [column.iloc[cases].reset_index(drop=True) for column in cells]
        cells = without_subtotals(cells, self.notes)
        used = used_positions(cells, layout.header, self.notes, keep_places=self.as_typed)
        cells = [cells[i] for i in used]
        names = self._named(cells, [layout.header[i] if layout.header else "" for i in used])
        columns, decimal = self._convert(names, cells, reading.delimiter)
        units, roles = (
            {name: by_position[i] for name, i in zip(names, used, strict=True) if i in by_position}
            for by_position in (layout.subheadings.units, layout.subheadings.roles)
        )
        reading = replace(reading, decimal=decimal, header=bool(layout.header), skip=layout.skip)
        return self._table(columns, reading, units, roles)

    def _head(self, rows: Iterator[Row]) -> list[Row]:
        head, size = [], 0
        for row in islice(rows, _HEAD_ROWS):
            if len(row[1]) > 2 * self.limits.columns + 100:
                self.limits.check_shape(0, len(row[1]))
            head.append(row)
            if (size := size + len(row[1])) > _HEAD_CELLS:
                break
        if not head:
            raise DataError(f"{_NO_ROWS}.")
        return head

    def _named(self, cells: list["pd.Series[str]"], header: list[str]) -> list[str]:
        if not cells or cells[0].empty:
            raise DataError(f"{_NO_ROWS}. If its only row is data, set it to have no header.")
        self.limits.check_shape(len(cells[0]), len(cells))
        names = column_names(header, self.notes)
        if self.as_typed:
            self.typed = pd.DataFrame(dict(zip(names, cells, strict=True)))
        return names

    def _convert(
        self, names: list[str], cells: list["pd.Series[str]"], delimiter: str | None
    ) -> tuple[dict[str, "pd.Series[Any]"], str]:
        columns = []
        for done, name in enumerate(names):
            self.progress(_ROWS_SHARE + (1 - _ROWS_SHARE) * done / len(names), "Reading columns")
            columns.append(Column(name, cells.pop(0), self.keep, self.decimal))
        numerals = {column.name: column.numerals for column in columns if column.is_numeric}
        marks = choose_decimals(numerals, self.decimal, delimiter, self.notes)
        converted = {
            column.name: column.numbers(marks[column.name], self.findings)
            if column.is_numeric
            else column.labels(self.findings)
            for column in columns
        }
        return converted, self.decimal or ("," if "," in marks.values() else ".")

    def _table(
        self,
        columns: dict[str, "pd.Series[Any]"],
        reading: Reading,
        units: dict[str, str],
        roles: dict[str, str],
    ) -> Table:
        frame = pd.DataFrame(columns, copy=False)
        # `guess_roles` is given only the frame, and needs these too.
        remember(frame, markers=self.findings.markers, roles=roles)
        markers: Counter[str] = self.findings.missing() + self.findings.kept
        return Table(
            frame,
            (*self.notes, *self.findings.notes()),
            replace(reading, markers=dict(markers.most_common())),
            units | self.findings.units,
            spellings=self.findings.spellings,
            typed=self.typed,
            raw=self.raw,
        )

    def _report_rows(self, share: float) -> None:
        self.progress(_ROWS_SHARE * share, "Reading rows")
