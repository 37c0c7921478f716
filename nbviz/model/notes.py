"""How the engine speaks up: a note for what it worked around, an error for what it cannot."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    """A skip, drop or substitution. `code` is stable; `message` is plain text for people."""

    code: str
    message: str


class DataError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""
