"""Real processes and real signals."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.web.server import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="process groups")]


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("line", ["simulate --bots stalls:Bot", "arena stalls:Bot stalls:Bot"])
def test_ctrl_c_reports_the_games_finished_and_leaves_no_worker(stalled, line, jobs):
    process, workers = stalled(f"{line} --jobs {jobs}")
    os.killpg(process.pid, signal.SIGINT)
    printed, errors = process.communicate(timeout=120)
    report = json.loads(printed)
    assert (process.returncode, errors, report["interrupted"]) == (130, "", True)
    assert 0 < report["games"] == sum(report.get("wins") or [bot["wins"] for bot in report["bots"]])
    wait_until(lambda: all(map(gone, workers)))


def test_ctrl_c_before_any_game_is_over_says_so(stalled):
    process, _ = stalled("simulate --bots stalls:Bot --jobs 2", after=0)
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=120) == ("", "Interrupted before any game was finished.\n")


def test_workers_do_not_outlive_a_killed_command(stalled):
    process, workers = stalled("simulate --bots stalls:Bot --jobs 2", after=0)
    process.kill()
    assert len(workers) >= 2
    wait_until(lambda: all(map(gone, workers)))


PRESSED_WHILE_FORKING = """
import multiprocessing, os, signal
from timebandits.cli import main

multiprocessing.set_start_method("fork")
signal.signal(signal.SIGINT, signal.default_int_handler)
os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))
main("simulate --games 100 --jobs 2".split())
"""


def test_ctrl_c_is_not_lost_while_the_workers_start():
    done = subprocess.run([sys.executable, "-c", PRESSED_WHILE_FORKING], capture_output=True)
    assert done.returncode == 130
