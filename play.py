"""Set up Time Bandits in .venv if need be, and run it: `python3 play.py [COMMAND ...]`.

On Windows, `py play.py`.
"""

import sys

from scripts.launching import launch

if __name__ == "__main__":
    try:
        launch(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nAborted!")
