"""play.py, in a fresh clone."""

import subprocess
import sys

import pytest

from scripts.environment import PYTHONS
from tests.install.checkout import ROOT, clone, compiler, interpreter, posix_only, run
from tests.web.device import Device
from tests.web.server import Server

pytestmark = [pytest.mark.slow, posix_only]


@pytest.mark.release
def test_the_table_opens_before_any_compiling_and_the_rest_comes_when_needed(tmp_path, monkeypatch):
    def play(*arguments):
        return run(sys.executable, "play.py", *arguments, cwd=folder)

    def has(library):
        return any(folder.glob(f".venv/lib/*/site-packages/{library}"))

    folder, gate = clone(tmp_path / "clone"), tmp_path / "gate"
    held = tmp_path / "held-cc"
    held.write_text(
        f"#!/bin/sh\nuntil [ -e {gate} ]; do sleep 0.1; done\n"
        f'exec {compiler("working", tmp_path)} "$@"\n'
    )
    held.chmod(0o755)
    monkeypatch.setenv("CC", str(held))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    try:
        with Server(tmp_path / "data", program=[sys.executable, folder / "play.py"]) as server:
            assert "(interpreted engine)" in play("--version")
            assert not has("typst") and not has("matplotlib")
            gate.touch()
            assert "Wins by place" in play("simulate", "--games", "100")
            assert "(compiled engine)" in play("--version")
            Device(server.url).assert_is_served_a_game()  # its own copy was left as it was
    finally:
        gate.touch()

    game = tmp_path / "game.json"
    left = run(sys.executable, "play.py", "play", "--save", game, cwd=folder, typed="1\nquit\n")
    assert "python3 play.py play --resume" in left

    play("print", "-o", tmp_path / "deck.pdf")
    assert has("typst") and not has("matplotlib")

    words = folder / "src/timebandits/cli/__init__.py"
    words.write_text(words.read_text().replace("race to steal", "hurry to steal"))
    assert "hurry to steal" in play("--help")
    assert "(compiled engine)" in play("--version")
    with (folder / "src/timebandits/engine/game.py").open("a") as engine:
        engine.write("# changed\n")
    assert "(interpreted engine)" in play("--version")
    assert run("git", "status", "--porcelain", cwd=folder).count("\n") == 2


@pytest.mark.release
def test_after_a_python_upgrade_the_environment_is_made_again(tmp_path):
    folder, (old, new) = clone(tmp_path / "clone"), map(interpreter, PYTHONS)
    run(old, "-m", "venv", "--without-pip", ".venv", cwd=folder)
    for link in folder.glob(".venv/bin/python*"):
        link.unlink()
        link.symlink_to(tmp_path / "uninstalled")
    assert "timebandits" in run(new, "play.py", "--version", cwd=folder)
    assert PYTHONS[1] in run(folder / ".venv/bin/python", "--version", cwd=folder)


def test_an_old_python_gets_one_line():
    old = "import runpy, sys; sys.version_info = (3, 9); runpy.run_path('play.py')"
    done = subprocess.run([sys.executable, "-c", old], cwd=ROOT, capture_output=True, text=True)
    assert done.stderr.startswith("Time Bandits needs Python 3.11 or later")
