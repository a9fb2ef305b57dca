"""What play.py, check.py and the project's upkeep run. Any Python 3 must be able to read this."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Time Bandits needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")
