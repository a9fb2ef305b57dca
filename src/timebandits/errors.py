"""The command line's name, the error that it shows as one line, and its status after Ctrl-C."""

import os
from typing import Final

# What to type to run it again. A clone has no `timebandits`, so play.py names itself.
PROGRAM: Final = os.environ.get("TIMEBANDITS_PROGRAM", "timebandits")
CTRL_C_STATUS: Final = 130  # as shells report it


class UserError(ValueError):
    """Something that the user can put right. The message names the cause."""
