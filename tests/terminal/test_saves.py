"""Nothing is lost, and nothing is overwritten."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path

import pytest

from tests.terminal.driving import (
    HEIST,
    PROGRAM,
    aged,
    dealt,
    played_out,
    refusal,
    run,
    save,
    saved,
)
from timebandits import Game
from timebandits.engine.record import Participant
from timebandits.files import data_folder

NOBODY = 65534
DAMAGE = {
    "truncated": lambda data: data[:900],
    "edited": lambda data: data.replace(b'"Ada"', b'"Eve"'),
    "not a Time Bandits record": lambda data: b'{"format": "chess", "version": 1}',
    "too large": lambda data: data + b" " * (1 << 20),
    "newer": lambda data: json.dumps(json.loads(data) | {"version": 99}).encode(),
    "empty": lambda data: b"",
}


@pytest.mark.parametrize("command", [("play", "--resume"), ("replay",), ("review",)])
@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_record_gets_one_line_and_is_left_alone(file, command, cause):
    damaged = DAMAGE[cause](save(file, dealt(HEIST)).read_bytes())
    file.write_bytes(damaged)
    assert cause in refusal(run(*command, file, typing=["1"])).removeprefix(
        f"Error: cannot open {file}"
    )
    assert file.read_bytes() == damaged
    assert list(file.parent.iterdir()) == [file]


def test_a_record_with_an_unknown_bot_is_refused(file):
    save(file, dealt(HEIST), [Participant("Ada"), Participant("Vega", "wily")])
    assert "no bot level" in refusal(run("play", "--resume", file))
    assert "Vega (wily bot)" in run("replay", file).text


def test_a_new_game_never_replaces_a_file(file):
    file.write_text("precious")
    assert "already exists" in refusal(run("play", "--save", file))
    assert file.read_text() == "precious"


def test_games_begun_together_get_a_file_each_and_leave_nothing_else(data):
    for _ in range(3):
        run("play")
    assert [path.suffix for path in (data / "games").iterdir()] == [".json"] * 3


def test_resume_takes_the_latest_unfinished_game(data):
    older = aged(save(data / "games/z.json", dealt(HEIST)), 30)
    wanted = aged(save(data / "games/a.json", dealt(HEIST)), 20)
    aged(save(data / "games/m.json", played_out(Game(2, seed=1))), 10)
    run("play", "--resume", typing=["time holes"])
    assert (saved(wanted).game.moves, saved(older).game.moves) == (["Time Holes"], [])


def test_a_damaged_latest_game_is_reported_and_not_skipped(data):
    aged(save(data / "games/older.json", dealt(HEIST)), 30)
    (data / "games/latest.json").write_text('{"format": "time-bandits-record", ')
    assert "latest.json: it is truncated" in refusal(run("play", "--resume"))


def test_with_nothing_to_resume_the_folder_is_named(data):
    assert f"no unfinished game in {data / 'games'}" in refusal(run("play", "--resume"))


def test_a_game_can_be_resumed_into_another_file(file, tmp_path):
    copy = tmp_path / "copy.json"
    run("play", "--resume", save(file, dealt(HEIST)), "--save", copy, typing=["time holes"])
    assert (saved(copy).game.moves, saved(file).game.moves) == (["Time Holes"], [])


def test_resuming_a_finished_game_shows_its_result(file):
    before = save(file, played_out(Game(2, seed=1))).read_bytes()
    assert "Game over" in run("play", "--resume", file).text
    assert file.read_bytes() == before


def test_a_data_folder_that_cannot_be_made_is_explained(data):
    data.write_text("a file is in the way")
    assert "use --save FILE" in refusal(run("play"))


@contextmanager
def as_an_ordinary_user():
    """Permissions do not bind root."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(os.name == "nt", reason="a folder has no such permission there")
def test_a_read_only_folder_is_explained_and_its_games_can_be_replayed(monkeypatch):
    commands = (["play"], ["play", "--resume"], ["replay", "games/old.json"], ["games"])
    # Not under tmp_path, which only its owner can enter.
    with tempfile.TemporaryDirectory(dir="/tmp") as data, chdir(data):
        monkeypatch.setenv("TIMEBANDITS_DATA", data)
        file = save(Path("games/old.json"), dealt(HEIST))
        # This also imports the program, whose files the other user may not be able to read.
        assert [run(*command).exit_code for command in commands] == [0] * 4
        for path in (Path(), file.parent, *file.parent.iterdir()):
            path.chmod(0o555)
        with as_an_ordinary_user():
            new, resumed, replayed, listed = (run(*command) for command in commands)
    assert "Permission denied; use --save FILE" in refusal(new)
    assert "Permission denied; use --save FILE" in refusal(resumed)
    assert "Ada and Vega (normal bot)" in replayed.text and "old.json" in listed.text


@pytest.mark.slow
def test_when_space_runs_out_the_last_saved_move_survives(file):
    resource = pytest.importorskip("resource")
    room = save(file, dealt(HEIST)).stat().st_size + 200
    full = subprocess.run(
        [*PROGRAM, "play", "--resume", file],
        input="1\n" * 500,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (full.returncode, full.stderr) == (1, f"Error: cannot write {file}: File too large\n")
    assert list(file.parent.iterdir()) == [file]
    assert saved(file).game.moves[:2] == ["Time Holes", "The Titanic"]
    assert "Game over" in run("play", "--resume", file, typing=["1"] * 500).text


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_explained():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*PROGRAM, "rules"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.stderr.startswith("Error: cannot write the output: No space left on device\n")


@pytest.mark.skipif(sys.platform != "linux", reason="XDG is a Linux convention")
def test_the_data_folder_follows_xdg_unless_overridden(data, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert data_folder() == data
    monkeypatch.delenv("TIMEBANDITS_DATA")
    assert data_folder() == tmp_path / "timebandits"
