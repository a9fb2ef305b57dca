"""The package as users get it: in a new environment, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.web.device import Device
from tests.web.server import Server

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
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


def run(*command, cwd, typed="", **variables):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    environment |= {"TIMEBANDITS_DATA": str(cwd / "data"), **variables}
    done = subprocess.run(
        command, cwd=cwd, env=environment, input=typed, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def interpreter(version):
    """PYENV_VERSION lets pyenv's stand-ins answer for versions that are not its default."""
    name = shutil.which(f"python{version}") or pytest.skip(f"no Python {version} here")
    found = subprocess.run(
        [name, "-c", "import sys; print(sys.executable)"],
        env=os.environ | {"PYENV_VERSION": version},
        capture_output=True,
        text=True,
    )
    return found.stdout.strip() or pytest.skip(f"no Python {version} here")


@pytest.fixture
def source(tmp_path):
    """A repository of the project's files as they stand, with nothing built."""
    copy = tmp_path / "source"
    copy.mkdir()
    built = shutil.ignore_patterns("*.so", "*.pyd", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT / "src", copy / "src", ignore=built)
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, copy)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "Copy", cwd=copy)
    return copy


def environment(python, folder):
    run(python, "-m", "venv", "env", cwd=folder)
    return folder / "env" / "bin"


def install(programs, what, **variables):
    run(programs / "pip", "install", "--no-compile", what, cwd=programs.parents[1], **variables)


def assert_plays_a_game(programs, engine):
    folder = programs.parents[1]
    assert f"({engine} engine)" in run(programs / "timebandits", "--version", cwd=folder)
    options = ("--players", "2", "--seed", "1")
    screen = run(programs / "timebandits", "play", *options, cwd=folder, typed="1\n" * 500)
    assert re.search(r"\bwins? (with|on|by) ", screen)


def assert_serves_a_game(programs):
    with Server(programs.parents[1] / "served", python=programs / "python") as server:
        device = Device(server.url)
        page = device.get("/").body.decode()
        assets = re.search(r"/assets/\w+", page)[0]
        style = device.get(f"{assets}/style.css").body.decode()
        fonts = re.findall(r"[\w/.-]+\.woff2", style)
        assert fonts
        assert all(device.get(f"{assets}/{font}").body.startswith(b"wOF2") for font in fonts)
        assert "The Titanic" in page
        assert device.get(f"{assets}/back.svg").body.count(b"<path") > 10
        device.hello()
        with device.open(device.create(bots=["hard"], start=True)) as tab:
            assert tab.play_to_the_end()["board"]["winner"] in range(6)


@pytest.mark.parametrize("version", ["3.11", "3.13"])
def test_a_wheel_plays_and_serves_a_game_with_its_art_and_fonts(version, source, tmp_path):
    programs = environment(interpreter(version), tmp_path)
    run(programs / "pip", "wheel", "--no-deps", source, cwd=tmp_path)
    shutil.rmtree(source)
    install(programs, next(tmp_path.glob("timebandits-*.whl")))
    assert_plays_a_game(programs, "compiled")
    assert_serves_a_game(programs)


def test_a_git_url_installs_and_plays(source, tmp_path):
    programs = environment(sys.executable, tmp_path)
    install(programs, f"git+{source.as_uri()}")
    assert_plays_a_game(programs, "compiled")


def test_with_no_compiler_it_installs_and_gives_identical_results(source, tmp_path):
    programs = environment(sys.executable, tmp_path)
    install(programs, source, CC=str(tmp_path / "no-such-compiler"))
    assert_plays_a_game(programs, "interpreted")
    interpreted = run(programs / "python", "-c", FINGERPRINT, cwd=tmp_path)
    assert interpreted == run(sys.executable, "-c", FINGERPRINT, cwd=tmp_path)
