import argparse
import os
import secrets
import sys
import tempfile
import traceback
from contextlib import ExitStack
from pathlib import Path

import pytest

from benchmarks import everything
from benchmarks.everything import browser, library, terminal
from benchmarks.everything.trial import Trial

TIMINGS = library.TIMINGS | terminal.TIMINGS | browser.TIMINGS


def cells(timing, seed, large):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        trial = Trial(seed, large, Path(folder, "data"), cleanup)
        os.environ["TIMEBANDITS_DATA"] = str(trial.folder)
        size = timing(trial)
    return [size, trial.figures] if size else ["", ""]


def show(*row):
    print(f"| {' | '.join(row)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.everything",
        description=everything.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help='only rows with this in them: "review, terminal"'
    )
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--usual", action="store_true", help="leave out the large size")
    options = parser.parse_args()
    chosen = {
        row: timing
        for row, timing in TIMINGS.items()
        if any(name.lower() in ", ".join(row).lower() for name in options.names or [""])
    }
    if not chosen:
        parser.error(f"the rows are: {'; '.join(map(', '.join, TIMINGS))}")
    print(f"Seed {options.seed}.\n")
    show("Feature", "Interface", "Usual size", "Time", "Large size", "Time")
    show(*["---"] * 6)
    failures = 0
    for row, timing in chosen.items():
        try:
            usual = cells(timing, options.seed, False)
            show(*row, *usual, *(["", ""] if options.usual else cells(timing, options.seed, True)))
        except pytest.skip.Exception as lack:
            show(*row, f"It {lack}")
        except Exception:  # the other rows are still worth having
            traceback.print_exc()
            show(*row, "Failed")
            failures += 1
    return failures


if __name__ == "__main__":
    sys.exit(main())
