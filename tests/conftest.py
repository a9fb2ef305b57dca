import gc
import re
import signal
import sys
import time
from datetime import UTC, datetime

import pytest

from tests import chance
from tests.browser.chromium import launched, shared

# A run started in the background ignores Ctrl-C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Likewise a hang-up, under nohup. A handler that does nothing is not handed down.
if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

LONGEST = re.compile("test_install.py|test_engines.py|test_four_browsers")


def pytest_addoption(parser):
    parser.addoption("--release", action="store_true", help="also run the tests marked release")
    parser.addoption("--seed", type=int, default=chance.USUAL_SEED, help="of the hosts' deals")
    parser.addoption("--lag", type=int, metavar="SEED", help="delay the hosts' replies at random")
    parser.addoption("--paint", action="store_true", help="so that screenshots are not blank")


def pytest_configure(config):
    chance.seed, chance.lag = config.getoption("seed"), config.getoption("lag")


def pytest_collection_modifyitems(config, items):
    """The longest start first, and those that share Chromium run in a row."""
    items.sort(key=lambda item: (not LONGEST.search(item.nodeid), not needs_chromium(item)))
    if not config.getoption("release"):
        left_out = [item for item in items if item.get_closest_marker("release")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if not item.get_closest_marker("release")]


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through every test and module again


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        lag = "" if chance.lag is None else f" --lag {chance.lag}"
        report.sections.append(("To repeat it", f"--seed {chance.seed}{lag}"))
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    try:
        return (yield)
    finally:
        if not (nextitem and needs_chromium(nextitem)):
            shared.close()  # while Playwright is open, no other test could run an event loop


def needs_chromium(item):
    return "chromium" in item.fixturenames


@pytest.fixture
def chromium(request):
    return launched(request.config.getoption("paint"))


@pytest.fixture
def painting_chromium(chromium):
    """For a test that looks at pixels."""
    return launched(True)


@pytest.fixture
def usual_seed(monkeypatch):
    """Whatever --seed says: for a test of something that does not happen in every deal."""
    monkeypatch.setattr(chance, "seed", chance.USUAL_SEED)


@pytest.fixture
def fixed_day(monkeypatch):
    """Hosts and pages take it for noon on this day, so today's heist is always the same."""
    noon = datetime(2026, 6, 15, 12, tzinfo=UTC)
    monkeypatch.setattr(chance, "clock_ahead", noon.timestamp() - time.time())
    return noon.date().isoformat()
