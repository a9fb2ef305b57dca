"""Starting or resuming a game, and saying where it is kept."""

import os
import shlex
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from timebandits.engine import PUBLISHED
from timebandits.engine.record import Record
from timebandits.errors import CTRL_C_STATUS, UserError
from timebandits.files import shown
from timebandits.terminal.asking import Quit
from timebandits.terminal.host import TerminalHost
from timebandits.terminal.opponents import Opponents
from timebandits.terminal.reference import show_tip
from timebandits.terminal.saves import SaveFile, new_save, open_record, resumed_save
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import introduced, shown_names
from timebandits.text.cards import HEIST, score_unit
from timebandits.text.words import listed


def start(
    screen: Screen,
    record: Record,
    path: Path | None,
    hints: bool | None = None,
    repeatable: bool = False,
    allowed: Sequence[str] = (),
) -> None:
    """Of the users' bots in the record, only those `allowed` are loaded."""
    with new_save(record, path) as save:
        _play(screen, record, save, hints, repeatable, allowed)


def resume(
    screen: Screen, path: Path, copy: Path | None, hints: bool | None, allowed: Sequence[str] = ()
) -> None:
    if copy and os.path.realpath(copy) != os.path.realpath(path):
        start(screen, open_record(path), copy, hints, allowed=allowed)
        return
    with resumed_save(path) as (record, save):
        _play(screen, record, save, hints, False, allowed)


def _play(
    screen: Screen,
    record: Record,
    save: SaveFile,
    hints: bool | None,
    repeatable: bool,
    allowed: Sequence[str],
) -> None:
    bots = Opponents(screen, repeatable)
    host = TerminalHost(screen, record, save, hints, bots)
    file = _command_word(save.path)
    try:
        _welcome(screen, record, host.is_shared)
        with closing(bots):
            bots.load((each.bot for each in record.participants if each.bot), allowed)
            host.play()
    except (Quit, EOFError, KeyboardInterrupt, UserError) as stop:
        screen.gap()
        screen.say("To carry on from the last saved move:")
        own = "".join(f" --bots {_command_word(name)}" for name in bots.own)
        screen.verbatim(f"  timebandits play --resume {file}{own}")
        if isinstance(stop, KeyboardInterrupt):
            raise SystemExit(CTRL_C_STATUS) from None
        if isinstance(stop, UserError):
            raise
    else:
        screen.gap()
        screen.say("To see every hand, or to ask the coach where the game turned:")
        screen.verbatim(f"  timebandits replay {file}")
        screen.verbatim(f"  timebandits review {file}")


def _welcome(screen: Screen, record: Record, is_shared: bool) -> None:
    rules = record.game.rules
    screen.heading("Time Bandits", "" if rules == PUBLISHED else f"rules: {rules.name}")
    screen.say(f"At the table: {introduced(record)}.")
    screen.say(f"{HEIST}. Most {score_unit(rules)}s wins.")
    opening = record.game.rewound(0).view(None)
    limits = [player.hand_limit for player in opening.seats]
    if len(set(limits)) > 1:
        each = (f"{limits[seat]} for {name}" for seat, name in enumerate(shown_names(record)))
        screen.say(f"Hand limits go by turn order: {listed(each)}.")
    show_tip(screen)
    if is_shared and not screen.can_hide:
        screen.say(
            "This output cannot be wiped between turns, so a hand and its moves are shown only "
            "when its player types hand.",
            "warning",
        )
    screen.gap()


def _command_word(path: Path | str) -> str:
    text = shown(path)
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
