"""Saying no, with a cause that a player can read."""

from enum import StrEnum


class Reason(StrEnum):
    MALFORMED = "malformed"
    NOT_ALLOWED = "not_allowed"
    NO_TABLE = "no_table"
    STALE = "stale"
    LIMIT = "limit"
    DAMAGED = "damaged"
    FAILED = "failed"


class Refusal(Exception):  # noqa: N818
    """Something that was not done. Nothing has changed, and the text names no hidden card."""

    def __init__(self, text: str, reason: Reason = Reason.NOT_ALLOWED) -> None:
        super().__init__(text)
        self.text = text
        self.reason = reason
