"""Starting or resuming a game, and saying where it is kept."""

import os
import shlex
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path

from timebandits.engine.record import Record
from timebandits.errors import CTRL_C_STATUS, PROGRAM, UserError
from timebandits.files import shown
from timebandits.match.records import tidied
from timebandits.terminal import daily
from timebandits.terminal.afterwards import next_game
from timebandits.terminal.asking import Quit
from timebandits.terminal.opponents import Opponents
from timebandits.terminal.reference import show_tip
from timebandits.terminal.saves import SaveFile, new_save, open_record, resumed_save
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import introduced, what_is_special
from timebandits.terminal.sitting import Sitting
from timebandits.text.cards import HEIST, score_unit
from timebandits.text.rulebook import left_out
from timebandits.text.words import listed


def start(
    screen: Screen,
    record: Record,
    path: Path | None = None,
    hints: bool | None = None,
    repeatable: bool = False,
    allowed: Sequence[str] = (),
) -> None:
    """Of the users' bots in the record, only those `allowed` are loaded."""
    _play_games(screen, new_save(record, path), hints, repeatable, allowed)


def resume(
    screen: Screen,
    path: Path,
    copy: Path | None = None,
    hints: bool | None = None,
    allowed: Sequence[str] = (),
) -> None:
    if copy and os.path.realpath(copy) != os.path.realpath(path):
        start(screen, open_record(path), copy, hints, allowed=allowed)
    else:
        _play_games(screen, resumed_save(path), hints, False, allowed)


def todays_heist(screen: Screen, name: str, again: bool) -> None:
    """The first try or, once that is over, another if it is wanted."""
    day = daily.today()
    first = daily.first_try_file(day)
    if not os.path.lexists(first):
        start(screen, daily.new_try(day, name, practice=False), first)
    elif again and (tried := open_record(first)).game.is_over:
        start(screen, daily.new_try(day, name or tried.names[daily.SEAT], practice=True))
    else:
        resume(screen, first)


def _play_games(
    screen: Screen,
    opening: AbstractContextManager[SaveFile],
    hints: bool | None,
    repeatable: bool,
    allowed: Sequence[str],
) -> None:
    """One game, and any more that the players ask for when it is over."""
    try:
        while True:
            with opening as save:
                if not _play(screen, save, hints, repeatable, allowed):
                    return
            if not (record := _afterwards(screen, save)):
                return
            opening, repeatable = new_save(record, None), False
    except KeyboardInterrupt:
        raise SystemExit(CTRL_C_STATUS) from None


def _play(
    screen: Screen, save: SaveFile, hints: bool | None, repeatable: bool, allowed: Sequence[str]
) -> bool:
    """Whether the game was played to its end."""
    bots, record = Opponents(screen, repeatable), save.record
    sitting = Sitting(screen, save, hints, bots)
    try:
        _welcome(screen, record, sitting.is_shared)
        with closing(bots):
            bots.load((each.bot for each in record.participants if each.bot), allowed)
            sitting.play()
    except (Quit, EOFError, KeyboardInterrupt, UserError) as stop:
        screen.gap()
        screen.say("To carry on from the last saved move:")
        own = "".join(f" --bots {_command_word(name)}" for name in bots.own)
        screen.verbatim(f"  {PROGRAM} play --resume {_command_word(save.path)}{own}")
        if isinstance(stop, KeyboardInterrupt | UserError):
            raise
        return False
    return True


def _afterwards(screen: Screen, save: SaveFile) -> Record | None:
    if day := save.record.occasion.day:
        daily.show_result(screen, save.record, day)
    # A script's next lines were meant as moves, and `yes 1` would never let the program end.
    if screen.is_interactive and (record := next_game(screen, save.record)):
        return record
    file = _command_word(save.path)
    screen.gap()
    screen.say("To see every hand, or to ask the coach where the game turned:")
    screen.verbatim(f"  {PROGRAM} replay {file}")
    screen.verbatim(f"  {PROGRAM} review {file}")
    return None


def _welcome(screen: Screen, record: Record, is_shared: bool) -> None:
    rules = record.game.rules
    screen.heading("Time Bandits", what_is_special(record))
    screen.say(f"At the table: {introduced(record)}.")
    if record.game.is_over:
        screen.gap()
        return
    screen.say(f"{HEIST}. Most {score_unit(rules)}s wins.")
    if record.occasion.day and not record.occasion.practice:
        screen.say("Everyone gets the same deal, and this first try is the one that counts.")
    if words := left_out(rules):
        screen.say(words)
    first, players = record.game.height_order[0], record.game.players
    limits = [rules.hand_limits(players)[(seat - first) % players] for seat in range(players)]
    if len(set(limits)) > 1:
        each = (f"{limits[seat]} for {name}" for seat, name in enumerate(tidied(record.names)))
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
