"""Set up Time Bandits in .venv if need be, and run it: `python3 play.py [COMMAND ...]`."""

import os
import subprocess
import sys

from scripts.environment import prepared

if __name__ == "__main__":
    command = [str(prepared(".venv", "-e", ".[print,lab]") / "timebandits"), *sys.argv[1:]]
    if os.name == "nt":  # where exec would hand the console back to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
