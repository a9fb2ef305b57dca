"""The package as users get it: in a new environment, away from the checkout.

Between them, the cases pair each way, Python and compiler. ALL_INSTALLS=1 runs every one.
"""

import os
import re
import shutil
import sys
from itertools import product
from pathlib import Path

import pytest

from check import RULE_TESTS
from scripts.environment import PYTHONS
from tests.install.checkout import ROOT, clone, compiler, interpreter, posix_only, run
from tests.web.device import Device
from tests.web.server import Server

pytestmark = [pytest.mark.slow, posix_only]
OLDEST, NEWEST = PYTHONS
INSTALLS = [
    ("uv wheel", NEWEST, "working"),
    pytest.param("wheel", NEWEST, "working", marks=pytest.mark.release),
    pytest.param("git", OLDEST, "fussy", marks=pytest.mark.release),
    pytest.param("wheel", OLDEST, "missing", marks=pytest.mark.release),
    pytest.param("git", NEWEST, "failing", marks=pytest.mark.release),
]
if os.environ.get("ALL_INSTALLS"):
    INSTALLS = list(product(["wheel", "git"], PYTHONS, ["working", "missing"]))
UV = Path(sys.executable).with_name("uv"), "--no-config"
FINGERPRINT = """
from timebandits import *
from timebandits.lab import simulate
for players in range(2, 7):
    game = Game(players, seed=-players, rules="fair")
    bots = [make_bot(LEVELS[(seat + players) % 4], seat, search=2) for seat in range(players)]
    while not game.is_over:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    print(game.deck, game.moves, game.ranking)
print(simulate(bots=["random", "easy", "normal"], games=50, seed=2**70).results[0].figures)
"""


def installed(way, version, cc, folder):
    """The new environment's Python. A git URL is installed as `uvx` would."""
    python, source = folder / "env/bin/python", clone(folder / "source")
    if way == "uv wheel":  # it keeps what it has unpacked, so this is the quickest
        run(*UV, "venv", "--python", interpreter(version), "env", cwd=folder)
        run(*UV, "build", "--wheel", "--python", python, "-o", ".", source, cwd=folder, CC=cc)
        wheel = next(folder.glob("timebandits-*.whl"))
        run(*UV, "pip", "install", "--python", python, wheel, cwd=folder)
    elif way == "wheel":
        run(interpreter(version), "-m", "venv", "env", cwd=folder)
        run(python, "-m", "pip", "wheel", "--no-deps", source, cwd=folder, CC=cc)
        wheel = next(folder.glob("timebandits-*.whl"))
        run(python, "-m", "pip", "install", "--no-compile", wheel, cwd=folder)
    else:
        places = {f"UV_{it}_DIR": str(folder / it) for it in ("TOOL", "TOOL_BIN", "CACHE")}
        url = f"git+{source.as_uri()}"
        run(
            *UV,
            "tool",
            "install",
            "--python",
            interpreter(version),
            url,
            cwd=folder,
            CC=cc,
            **places,
        )
        python = folder / "TOOL/timebandits/bin/python"
    shutil.rmtree(source)
    return python


@pytest.mark.parametrize(("way", "version", "cc"), INSTALLS)
def test_it_installs_plays_and_serves_a_game(way, version, cc, tmp_path):
    python = installed(way, version, compiler(cc, tmp_path), tmp_path)
    program = python.with_name("timebandits")
    engine = "compiled" if cc in ("working", "fussy") else "interpreted"
    assert f"({engine} engine)" in run(program, "--version", cwd=tmp_path)
    screen = run(program, "play", "--players", "2", "--seed", "1", cwd=tmp_path, typed="1\n" * 500)
    assert re.search(r"\bwins? (with|on|by) ", screen)
    with Server(tmp_path / "served", program=[program]) as server:
        Device(server.url).assert_is_served_a_game()
    results = run(python, "-c", FINGERPRINT, cwd=tmp_path)
    assert results == run(sys.executable, "-c", FINGERPRINT, cwd=ROOT / "src")
    if way == "uv wheel":
        run(*UV, "pip", "install", "--python", python, "pytest", cwd=tmp_path)
        quick = [*RULE_TESTS, "tests/test_files.py", "tests/platforms/test_impossible_names.py"]
        run(python, "-m", "pytest", "-p", "no:cacheprovider", *quick, cwd=ROOT)
