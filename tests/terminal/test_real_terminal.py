"""The program as its own process, in a pseudo-terminal."""

import re
import signal
import time

import pytest

from tests.terminal.driving import (
    HEIST,
    IDLE,
    TOGETHER,
    dealt,
    played_out,
    refusal,
    run,
    save,
    saved,
)
from timebandits import Game
from timebandits.terminal.sitting import QUICKEST_HAND_OVER

pytestmark = pytest.mark.slow


def test_a_whole_game_is_played_with_no_options(terminal, data):
    screen = terminal("play")
    screen.wait()
    screen.play_out()
    assert not screen.type("")
    (file,) = (data / "games").iterdir()
    assert screen.exit_status() == 0
    assert saved(file).game.is_over
    assert re.search(r"Game over .* wins? (with|on|by)", screen.visible)


def test_a_killed_game_resumes_and_ends_as_if_nothing_had_happened(terminal, data, file):
    run("play", "--seed", 1, "--save", file, typing=["1"] * 500)
    screen = terminal("play", "--seed", 1)
    screen.wait()
    for _ in range(15):
        screen.type("1")
    question = screen.visible.rpartition("Your hand")[2]
    screen.child.kill(signal.SIGKILL)
    screen.child.wait()

    again = terminal("play", "--resume")
    again.wait()
    assert again.visible.rpartition("Your hand")[2] in question
    again.play_out()
    again.type("quit")
    (resumed,) = (data / "games").iterdir()
    assert saved(resumed).game.is_over
    assert resumed.read_bytes() == file.read_bytes()


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_ctrl_d_lose_nothing(terminal, file, key, status):
    screen = terminal("play", "--resume", save(file, dealt(HEIST)))
    screen.wait()
    screen.type("time holes")
    screen.child.sendcontrol(key)
    assert not screen.wait()
    assert screen.exit_status() == status
    assert f"timebandits play --resume {file}" in screen.visible
    assert saved(file).game.moves == ["Time Holes"]


def test_a_second_terminal_cannot_resume_a_game_in_play(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST)))
    screen.wait()
    assert "being played in another terminal" in refusal(run("play", "--resume", file))
    screen.type("time holes")
    screen.type("quit")
    assert "Where do you go?" in run("play", "--resume", file).text


def test_a_game_edited_during_play_is_not_overwritten(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST)))
    screen.wait()
    file.write_text("my notes")
    assert not screen.type("time holes")
    assert "changed by another program" in screen.visible
    assert file.read_text() == "my notes"


def test_a_slip_is_made_only_when_confirmed(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST, moves=HEIST[:2])))
    screen.wait()
    for line in ("pass", "n", "y", "pass"):
        screen.type(line)
    assert "Type y to go ahead" in screen.visible
    assert saved(file).game.moves == HEIST[:2]
    screen.type("y")
    assert saved(file).game.moves[2:4] == ["pass", "pass"]


def test_people_who_share_a_keyboard_never_see_each_others_hands(terminal, file):
    screen = terminal("play", "--seed", 2, "--names", "Ada,Bo", "--players", 3, "--save", file)
    playing, hand_overs = screen.wait(), 0
    while playing and hand_overs < 12:
        game = saved(file).game
        looking = None if "looking >" in screen.visible[-12:] else game.to_move
        for seat in range(3):
            shown = [
                card
                for card in game.hand(seat)
                if re.search(rf"\b{re.escape(card.name)}\b", screen.visible)
            ]
            if seat != looking:
                assert shown == []
            else:
                assert shown or not game.hand(seat)
        if looking is None:
            hand_overs += 1
            screen.take_keyboard()
        else:
            playing = screen.type("1")
    assert hand_overs == 12


def test_quitting_wipes_the_hand_off_a_shared_screen(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST), TOGETHER))
    screen.wait()
    screen.take_keyboard()
    assert "Kings Ransom" in screen.visible
    screen.type("quit")
    assert "Kings Ransom" not in screen.visible


def test_a_double_enter_does_not_show_the_next_hand(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST), TOGETHER))
    screen.wait()
    screen.take_keyboard()
    screen.child.send("heist\n\nquit\n")
    while screen.wait():
        pass
    assert "Pass the keyboard to Bo" in screen.raw
    assert IDLE[0] not in screen.raw


def test_a_move_typed_at_the_hand_over_shows_no_hand(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST), TOGETHER))
    screen.wait()
    time.sleep(QUICKEST_HAND_OVER)
    screen.type("1")
    assert screen.visible.endswith("looking >")


def test_a_turn_can_be_taken_back_at_the_hand_over(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST), TOGETHER))
    screen.wait()
    screen.take_keyboard()
    screen.type("heist")
    screen.type("undo")
    assert saved(file).game.moves == []
    assert "Pass the keyboard to Ada" in screen.visible


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_no_color_is_honoured(terminal, monkeypatch, no_colour):
    monkeypatch.setenv("NO_COLOR", no_colour)
    screen = terminal("play", "--seed", 1)
    screen.wait()
    assert bool(re.search(r"\x1b\[(\d+;)*[39][0-8]", screen.raw)) != bool(no_colour)


def test_a_review_offers_to_play_on(terminal, file, data):
    screen = terminal("review", save(file, played_out(Game(2, seed=1), "random")))
    screen.wait()
    screen.type("7")
    assert "Choose from 1 to" in screen.visible
    screen.type("1")
    (branch,) = (data / "games").glob("*.json")
    assert "Your hand" in screen.visible
    game, again = saved(file).game, saved(branch).game
    assert again.view(0) == game.rewound(len(again.moves)).view(0) and again.deck != game.deck
