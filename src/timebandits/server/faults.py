"""Logging what went wrong in the server itself."""

import logging
import traceback


def log_fault(error: BaseException) -> None:
    """Where it arose, but not its message, which may name a card."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s, which is a bug:\n%s", type(error).__name__, place)
