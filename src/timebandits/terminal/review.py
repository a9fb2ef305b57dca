"""The coach's review of a finished game, and playing on from one of its decisions."""

from contextlib import suppress
from pathlib import Path

from rich.console import Group
from rich.text import Text

from timebandits.coach import Decision, Review, Slip, review
from timebandits.engine.record import Occasion, Participant, Record
from timebandits.errors import UserError
from timebandits.files import shown
from timebandits.match.sequels import reshuffled
from timebandits.terminal.answers import simplified
from timebandits.terminal.asking import QUIT
from timebandits.terminal.chart import show_chart
from timebandits.terminal.completion import Phrases
from timebandits.terminal.layout import coloured, hanging, names_of
from timebandits.terminal.saves import open_record
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import (
    DEFAULT_LEVEL,
    people_in,
    seat_called,
    shown_names,
    voice_of,
)
from timebandits.text.result import standing
from timebandits.text.words import Voice, counted


def open_finished(path: Path) -> Record:
    record = open_record(path)
    if not record.game.is_over:
        raise UserError(f"cannot review {shown(path)}: the game is not finished; resume it first")
    return record


def show_review(screen: Screen, record: Record, player: str | None = None) -> Record | None:
    """The game to play on with, if the reader picks a decision."""
    voice, seat, verdict = _reviewed(record, player)
    names = voice.names
    screen.heading("Chance of winning")
    screen.say(standing(record.game.view(None), voice_of(record)))
    show_chart(screen, verdict.chances, names, [slip.index for slip in verdict.slips])
    screen.gap()
    screen.say(verdict.summary)
    _show_decisions(screen, "Your" if voice.you == seat else f"{names[seat]}'s", verdict)
    if player is None and len(people_in(record)) > 1:
        screen.say("To review another player: timebandits review --player NAME", "dim")
    number = _ask(screen, len(verdict.slips))
    return None if number is None else _branch(record, seat, verdict.slips[number - 1])


def branch_at(record: Record, player: str | None, number: int) -> Record:
    """The game to play on with from the decision that has this number in the review."""
    _, seat, verdict = _reviewed(record, player)
    if number > len(verdict.slips):
        found = counted(len(verdict.slips), "decision")
        raise UserError(f"cannot play on from decision {number}: the review lists {found}")
    return _branch(record, seat, verdict.slips[number - 1])


def _reviewed(record: Record, player: str | None) -> tuple[Voice, int, Review]:
    people = people_in(record)
    seat = seat_called(player, shown_names(record)) if player is not None else (people or [0])[0]
    # With one person at the table, they are the reader.
    voice = voice_of(record, seat if people == [seat] else None)
    stood_in = frozenset(record.occasion.stood_in)
    return voice, seat, review(record.game, seat, stood_in=stood_in, voice=voice)


def _show_decisions(screen: Screen, whose: str, verdict: Review) -> None:
    if best := verdict.best:
        screen.heading(f"{whose} best decision")
        rest = {"Next best": coloured(best.next_best, best.hand)}
        _show_decision(screen, " ", best, rest, ("Gain", best.gain))
    screen.heading(f"{whose} costliest decisions")
    if not verdict.slips:
        screen.say("The coach finds no decision that it would change.")
    for number, slip in enumerate(verdict.slips, 1):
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
        worth[0]: Text(f"about {counted(round(worth[1] * 100), 'point')} of winning chance"),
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
    """The game just before a slip, reshuffled, with bots in all the seats but this one."""
    participants = tuple(
        Participant(participant.name, None if each == seat else participant.bot or DEFAULT_LEVEL)
        for each, participant in enumerate(record.participants)
    )
    was_a_bot = record.participants[seat].bot is not None
    stood_in = tuple(
        index
        for index, event in enumerate(record.game.history[: slip.index])
        if event.seat == seat and (was_a_bot or index in record.occasion.stood_in)
    )
    occasion = Occasion(record.occasion.heights, stood_in)
    return Record(reshuffled(record.game, seat, slip.index), participants, occasion)
