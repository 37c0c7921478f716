"""R's .rda, .RData and .rds files, unpacked in a process with a cap on memory and time."""

import re

from nbviz.model import DataError, Note
from nbviz.tables.formats import process
from nbviz.tables.limits import Limits
from nbviz.tables.wording import quoted, quoted_list

# A workspace, or a single object as binary or as text.
_START = re.compile(rb"RD[XAB][23]\n[XAB]\n|X\n\0\0\0[\2\3]|B\n[\2\3]\0\0\0|A\n[23]\n(\d{6}\n){2}")
_AS_CSV = "In R, save the table with write.csv()."


def is_r_file(data: bytes) -> bool:
    return bool(_START.match(data))


def read_r_file(
    data: bytes, wanted: str | int | None, limits: Limits, notes: list[Note]
) -> process.Reply:
    """Each data frame or contingency table in the file counts as a sheet."""
    reply = process.run("r", data, len(data), wanted, limits)
    messages = reply.messages
    if "damaged" in messages:
        raise DataError(f"The R file is damaged, or holds something that cannot be read. {_AS_CSV}")
    if messages.get("sheets") == []:
        raise DataError(
            "The R file holds no data frame. In R, make one with as.data.frame() and save that."
        )
    if "done" not in messages:
        limits.check_shape(0, messages.get("width", 0))
        raise DataError(f"The R file takes too much memory or time to unpack. {_AS_CSV}")
    if nested := messages.get("nested"):
        message = f"Left out {quoted_list(nested)}: a cell must hold one number or one label."
        notes.append(Note("nested-columns", message))
    if coded := messages.get("coded"):
        message = f"Codes that the file declares as missing were read so in {quoted_list(coded)}."
        notes.append(Note("declared-missing", message))
    if first := messages.get("row names"):
        notes.append(Note("row-names", f"Left out the rows' names: {quoted(first[0])} and so on."))
    return reply
