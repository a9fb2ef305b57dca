"""Where saved games are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """TIMEBANDITS_DATA, or else the system's usual place. The folder may not exist yet."""
    chosen = os.environ.get("TIMEBANDITS_DATA")
    return Path(chosen).expanduser() if chosen else user_data_path("timebandits", appauthor=False)
