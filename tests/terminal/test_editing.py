"""Line editing, history and completion."""

import os
import subprocess
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from tests.terminal.driving import HEIST, IDLE, PROGRAM, TOGETHER, dealt, resume, save, saved
from timebandits import Game, load_rules, make_bot
from timebandits.match.offers import offers
from timebandits.terminal import editor
from timebandits.terminal.answers import meant_offer
from timebandits.terminal.completion import Phrases, move_phrases
from timebandits.terminal.screen import Screen
from timebandits.text.words import Voice

UP, DOWN, LEFT, HOME = "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[H"
CUT, UNCUT = "\x15", "\x19"  # Ctrl-U and Ctrl-Y


@pytest.fixture
def keyboard(monkeypatch):
    """An editor, and a way to press its keys."""
    monkeypatch.setattr(os, "environ", os.environ.copy())
    with create_pipe_input() as keys, create_app_session(output=DummyOutput()):
        monkeypatch.setattr(editor, "create_input", lambda: keys)
        lines = editor.Editor()

        def line(pressed="", typist=None):
            keys.send_text(pressed)
            return lines.read("> ", Phrases(), typist)

        yield line


def test_a_line_can_be_edited(keyboard):
    assert keyboard(f"itanc{LEFT}i{HOME}t\r") == "titanic"
    assert keyboard(f"{DOWN}1\r") == "1"


def test_text_that_one_player_cut_cannot_be_brought_back_by_another(keyboard):
    keyboard(f"kings ransom{CUT}pass\r", typist=0)
    assert keyboard(f"{UNCUT}\r", typist=1) == ""
    assert keyboard(f"{UNCUT}\r", typist=0) == "kings ransom"


def test_pasted_lines_are_an_answer_each(keyboard):
    """Windows' console reports lines that were typed ahead in the same way."""
    lines = [keyboard("\x1b[200~1\r\nwit\rhi\x1b[201~nt\r"), keyboard(), keyboard()]
    assert lines == ["1", "wit", "hint"]


def test_on_windows_ctrl_z_ends_the_input(keyboard, monkeypatch):
    monkeypatch.setattr(editor, "sys", type("sys", (), {"platform": "win32"}))
    with pytest.raises(EOFError):
        keyboard("\x1a\r")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("", ["The Titanic", "Time Holes", "table"]),
        ("TI", ["The Titanic", "Time Holes"]),
        ("time ", ["Time Holes"]),
        ("tr", ["Travel by Time Holes"]),
        ("itanic", []),
    ],
)
def test_a_phrase_is_found_by_the_start_of_a_word(typed, found):
    phrases = Phrases(["The Titanic", "Time Holes", "table", "table"], ["Travel by Time Holes"])
    assert phrases.like(typed) == found


@pytest.mark.parametrize("rules", ["published", "legends"])
def test_every_move_can_be_completed_to_words_that_make_it(rules):
    voice, bot = Voice(["Ada", "Bo", "Cy"]), make_bot("easy", 1)
    for seed in range(3):
        game = Game(3, seed, rules=load_rules(rules))
        while not game.is_over:
            view = game.view(game.to_move)
            choices = offers(view)
            phrases = move_phrases(view, choices, voice)
            moves = phrases.usual[: len(choices)]
            assert [meant_offer(words, view, choices, voice) for words in moves] == choices
            assert all(meant_offer(words, view, choices).label == words for words in phrases.longer)
            game.play(bot.choose(view))


def test_tab_offers_the_moves_the_hand_and_the_commands_but_no_hidden_hand(file, monkeypatch):
    offered = []

    def answers(_screen, phrases, typist):
        offered.append(set(phrases.like("")))
        yield "quit"

    monkeypatch.setattr(Screen, "answers", answers)
    resume(file, dealt(HEIST))
    resume(file, dealt(HEIST), participants=TOGETHER)
    alone, in_public = offered
    assert alone - in_public == {"heist", "pass", *HEIST}
    assert {"hint", "unseen", "quit"} <= in_public < alone


@pytest.mark.slow
def test_a_real_terminal_has_arrows_history_and_tab(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST)))
    screen.wait()
    screen.type(f"{DOWN}2")
    assert saved(file).game.moves == ["Time Holes"]
    screen.type("undo")
    screen.child.send("ran\t")
    assert screen.wait_for("Kings Ransom")
    screen.type(f"{CUT}table")
    screen.child.send(UP)
    assert screen.wait_for("table")


@pytest.mark.slow
def test_what_is_typed_before_the_first_prompt_is_kept_even_ctrl_d(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(["Kevin", *HEIST[:5]])))
    screen.child.send("time holes\ntitanic\n\x04")
    assert screen.exit_status() == 0
    assert saved(file).game.moves == HEIST[:2]


@pytest.mark.slow
def test_nothing_that_one_player_typed_reaches_the_next(terminal, file):
    screen = terminal("play", "--resume", save(file, dealt(HEIST), TOGETHER))
    screen.wait()
    screen.take_keyboard()
    screen.type("ingenuity")
    screen.child.send("heist\nluck\ningen")
    screen.wait()
    screen.take_keyboard()
    screen.type("table")
    screen.child.send(UP)
    screen.wait_for("table")
    screen.child.send(f"{UP * 5}@")  # as far back as the history goes
    screen.wait_for("@")
    screen.child.send(f"{CUT}\t")
    screen.wait_for("hint")
    assert all(card in screen.visible for card in IDLE)
    assert "ingen" not in screen.visible.lower() and "luck" not in screen.visible.lower()


@pytest.mark.slow
def test_a_dumb_terminal_gets_plain_lines(terminal, file, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    screen = terminal("play", "--resume", save(file, dealt(HEIST)))
    screen.wait()
    screen.type("time holes")
    assert saved(file).game.moves == ["Time Holes"]
    assert "\x1b" not in screen.raw and "Tab" not in screen.raw


@pytest.mark.slow
def test_a_pipe_does_not_wait_for_the_editor_to_load():
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "play"]
    imported = subprocess.run(command, input="1\n", capture_output=True, text=True).stderr
    assert "timebandits.terminal.screen" in imported and "prompt_toolkit" not in imported
