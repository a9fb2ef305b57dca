"""The coach's review of a finished game, and playing on from one of its decisions."""

import time
from contextlib import suppress
from pathlib import Path

from rich.console import Group
from rich.text import Text

from timebandits.coach import Decision, Review, Slip, review
from timebandits.engine.record import Record
from timebandits.errors import PROGRAM, UserError
from timebandits.files import shown
from timebandits.match.records import as_record, tidied
from timebandits.match.sequels import play_on
from timebandits.terminal.answers import simplified
from timebandits.terminal.asking import QUIT
from timebandits.terminal.chart import show_chart
from timebandits.terminal.completion import Phrases
from timebandits.terminal.layout import coloured, hanging, names_of
from timebandits.terminal.saves import open_record
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import (
    KEYBOARD,
    match_of,
    people_in,
    seat_called,
    voice_of,
)
from timebandits.text.looking_back import GRAPH_KNOWS_MORE
from timebandits.text.result import standing
from timebandits.text.words import Voice, counted


def open_finished(path: Path) -> Record:
    record = open_record(path)
    if not record.game.is_over:
        raise UserError(f"cannot review {shown(path)}: the game is not finished; resume it first")
    return record


def show_review(screen: Screen, record: Record, player: str | None = None) -> Record | None:
    """The game to play on with, if the reader picks a decision."""
    voice, seat, found = _reviewed(record, player)
    names = voice.names
    whose = "Your" if voice.you == seat else f"{names[seat]}'s"
    screen.heading(f"{whose} play")
    screen.say(found.summary)
    screen.heading("Chance of winning")
    screen.say(standing(record.game.view(None), voice_of(record)))
    show_chart(screen, found.chances, names, [slip.index for slip in found.slips])
    if found.decisions:
        screen.gap()
        screen.say(GRAPH_KNOWS_MORE, "dim")
        _show_decisions(screen, whose, found)
    if player is None and len(people_in(record)) > 1:
        screen.say(f"To review another player: {PROGRAM} review --player NAME", "dim")
    number = _ask(screen, len(found.slips))
    return None if number is None else _branch(record, seat, found.slips[number - 1])


def branch_at(record: Record, player: str | None, number: int) -> Record:
    """The game to play on with from the decision that has this number in the review."""
    _, seat, found = _reviewed(record, player)
    if number > len(found.slips):
        listed = counted(len(found.slips), "decision")
        raise UserError(f"cannot play on from decision {number}: the review lists {listed}")
    return _branch(record, seat, found.slips[number - 1])


def _reviewed(record: Record, player: str | None) -> tuple[Voice, int, Review]:
    people = people_in(record)
    seat = seat_called(player, tidied(record.names)) if player is not None else (people or [0])[0]
    # With one person at the table, they are the reader.
    voice = voice_of(record, seat if people == [seat] else None)
    stood_in = frozenset(record.occasion.stood_in)
    return voice, seat, review(record.game, seat, stood_in=stood_in, voice=voice)


def _show_decisions(screen: Screen, whose: str, found: Review) -> None:
    if best := found.best:
        screen.heading(f"{whose} best decision")
        rest = {"Next best": coloured(best.next_best, best.hand)}
        _show_decision(screen, " ", best, rest, ("Gain", best.gain))
    screen.heading(f"{whose} costliest decisions")
    if not found.slips:
        screen.say("The coach finds no decision that it would change.")
    for number, slip in enumerate(found.slips, 1):
        rest = {"Better": coloured(slip.better, slip.hand, "bold")}
        _show_decision(screen, str(number), slip, rest, ("Cost", slip.cost))
        screen.gap()


def _show_decision(
    screen: Screen, key: str, decision: Decision, other: dict[str, Text], worth: tuple[str, float]
) -> None:
    facts = {
        "Held": names_of(decision.hand) or Text("no cards"),
        "Played": coloured(decision.played, decision.hand),
        **other,
        "Why": Text(decision.reason),
        worth[0]: Text(f"about {worth[1]:.0%} in the chance of winning"),
    }
    title = Text(f"Turn {decision.turn}. {decision.question}", "bold")
    details = hanging(((Text(label, "dim"), fact) for label, fact in facts.items()), gap=2)
    screen.show(hanging([(Text(key, "key"), Group(title, details))]))


def _ask(screen: Screen, slips: int) -> int | None:
    if not slips:
        return None
    if not screen.is_interactive:
        screen.say("To play on from one of these as a new game, add --play-on NUMBER.", "dim")
        return None
    screen.say("Type a number to play on from there as a new game, or press Enter to finish.")
    numbers = [str(number) for number in range(1, slips + 1)]
    with suppress(EOFError):
        for typed in map(simplified, screen.answers(phrases=Phrases([*numbers, "quit"]))):
            if typed in numbers:
                return int(typed)
            if not typed or typed in QUIT:
                break
            screen.say(f"Choose from 1 to {slips}.", "refusal")
    return None


def _branch(record: Record, seat: int, slip: Slip) -> Record:
    return as_record(play_on(match_of(record), KEYBOARD, seat, slip.index, time.time()))
