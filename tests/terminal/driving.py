"""Running the program as a person or a script would, on games set out by the test."""

import os
import re
import sys

import pexpect
from click.testing import CliRunner

from timebandits import Game, make_bot
from timebandits.cli import main
from timebandits.engine import PUBLISHED
from timebandits.engine.record import Occasion, Participant, Record, read_record, write_record

PROGRAM = [sys.executable, "-m", "timebandits"]
ALONE = (Participant("Ada"), Participant("Vega", "normal"))
TOGETHER = (Participant("Ada"), Participant("Bo"))
# Nothing here can be played in its holder's own turn, or on another player.
IDLE = ["Cowboys", "Tank", "Knights", "Archers"]
HEIST = ["Time Holes", "The Titanic", "Kings Ransom", "Wit", "Luck", "Ingenuity"]
# The editor turns bracketed paste on as it draws a prompt, and then shows the cursor.
EDITOR = r"(?s)\x1b\[\?2004h.*?\x1b\[\?25h"
PLAIN_PROMPT = r"> (\x1b\[0m)?$"
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def run(*args, typing=(), charset="utf-8"):
    """The result has `text`: its output with the line breaks of wrapping taken out."""
    lines = typing if isinstance(typing, bytes) else "".join(f"{line}\n" for line in typing)
    runner = CliRunner(charset=charset)
    result = runner.invoke(main, list(map(str, args)), input=lines, catch_exceptions=False)
    result.text = " ".join(result.output.split())
    return result


def dealt(first, second=IDLE, then=(), rules=PUBLISHED, moves=()):
    """Two seats. Seat 0 starts, holding the six cards of `first`; `then` are the next draws."""
    top = [*first[:4], *second, *first[4:], *then]
    rest = [card.name for card in rules.cards if card.name not in top]
    game = Game(deck=top + rest, height_order=[0, 1], rules=rules)
    for move in moves:
        game.play(move)
    return game


def played_out(game, level="normal"):
    bot = make_bot(level, 1)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def save(file, game, participants=ALONE, **occasion):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(write_record(Record(game, tuple(participants), Occasion(**occasion))))
    return file


def aged(path, seconds):
    os.utime(path, (1e9 - seconds, 1e9 - seconds))
    return path


def saved(file):
    return read_record(file.read_bytes())


def resume(file, game, *typing, participants=ALONE, options=()):
    return run("play", "--resume", save(file, game, participants), *options, typing=typing)


def refusal(result):
    """The one line with which the program refused."""
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    return line


class Terminal:
    def __init__(self, *args):
        command, *rest = [*PROGRAM, *map(str, args)]
        self.child = pexpect.spawn(command, rest, encoding="utf-8", timeout=120)
        self.child.delaybeforesend = None
        self.raw = ""
        self._prompt = PLAIN_PROMPT if os.environ.get("TERM") == "dumb" else EDITOR

    def wait(self):
        """Read up to the next prompt. False if the program ended instead."""
        return self.wait_for(self._prompt)

    def wait_for(self, pattern):
        ended = self.child.expect([pattern, pexpect.EOF])
        self.raw += self.child.before + ("" if ended else self.child.after)
        return not ended

    def type(self, line):
        self.child.sendline(line)
        return self.wait()

    def play_out(self):
        """Make the first move on offer until the game is over."""
        while "What next?" not in self.raw[-2000:]:
            assert self.type("1")

    def take_keyboard(self):
        """Press Enter at a hand-over, again if it came too quickly to count."""
        assert "Pass the keyboard" in self.visible
        while self.visible.endswith("looking >"):
            self.type("")

    @property
    def visible(self):
        """All that can be read on the screen or by scrolling back."""
        since_wipe = self.raw.rpartition("\x1b[2J\x1b[H\x1b[3J")[2]
        return " ".join(ESCAPES.sub("", since_wipe).split())

    def exit_status(self):
        while self.child.isalive() and self.wait():
            pass
        self.child.close()
        return self.child.exitstatus
