"""The error that the command line shows as one line, and its status after Ctrl-C."""

from typing import Final

CTRL_C_STATUS: Final = 130  # as shells report it


class UserError(ValueError):
    """Something that the user can put right. The message names the cause."""
