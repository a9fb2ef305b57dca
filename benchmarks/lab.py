"""What the lab adds to bare playouts, in time and memory, and what a second job gains.

Four `normal` bots play a million games. Each figure is of a whole process from start to exit, by
the wall clock, and is the best of three runs taken in turn:

- bare playouts: `Playouts.run` in blocks of 2,048 games, with the rows thrown away;
- the full report: `timebandits simulate --report`, which prints every figure, card worth among
  them, and draws the page;
- one job and two: `timebandits simulate --json`.

Memory is the peak resident size of a one-job run, at a tenth of the games and at all of them.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BARE = """
import sys
from timebandits.bots import POLICIES
from timebandits.bots.playouts import Playouts
from timebandits.engine import PUBLISHED

games = int(sys.argv[1])
playouts = Playouts(PUBLISHED, [POLICIES["normal"](0) for _ in range(4)])
for first in range(0, games, 2048):
    playouts.run(1, first, min(2048, games - first))
"""
MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(arguments: list[str]) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {arguments}")
    wall = time.perf_counter() - started
    return wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MEMORY_UNIT / 1e6


def simulate(games: int, jobs: int, *output: str) -> list[str]:
    command = f"-m timebandits simulate --players 4 --seed 1 --games {games} --jobs {jobs}"
    return [*command.split(), *output]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        runs = {
            "bare playouts": ["-c", BARE, str(options.games)],
            "full report": simulate(options.games, 1, "--report", str(Path(folder, "lab.html"))),
            "one job": simulate(options.games, 1, "--json"),
            "two jobs": simulate(options.games, 2, "--json"),
            "a tenth of the games": simulate(options.games // 10, 1, "--json"),
        }
        rounds = [[measure(run) for run in runs.values()] for _ in range(options.repeats)]
    best = [min(results) for results in zip(*rounds, strict=True)]
    print(f"{options.games:,} games{'wall':>16}{'CPU':>10}{'memory':>10}")
    for name, (wall, cpu, memory) in zip(runs, best, strict=True):
        print(f"{name:<22}{wall:>7.2f} s{cpu:>8.2f} s{memory:>7.0f} MB")
    bare, full, one, two, tenth = best
    print(f"The full report takes {full[0] / bare[0]:.2f}x the time of bare playouts (at most 2).")
    print(f"Two jobs are {one[0] / two[0]:.2f}x as fast as one (at least 1.8).")
    print(f"Ten times the games take {one[2] / tenth[2]:.2f}x the memory.")


if __name__ == "__main__":
    main()
