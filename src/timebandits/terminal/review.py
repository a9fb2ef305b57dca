"""The coach's review of a finished game, and playing on from one of its decisions."""

from contextlib import suppress
from pathlib import Path

from rich.console import Group
from rich.text import Text

from timebandits.coach import Decision, Review, Slip, review
from timebandits.engine.record import Participant, Record
from timebandits.errors import UserError
from timebandits.files import shown
from timebandits.match.sequels import reshuffled
from timebandits.terminal.answers import simplified
from timebandits.terminal.asking import QUIT
from timebandits.terminal.chart import show_chart
from timebandits.terminal.layout import coloured, hanging, names_of
from timebandits.terminal.playing import start
from timebandits.terminal.saves import open_record
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import DEFAULT_LEVEL, people_in, seat_called, shown_names
from timebandits.text.result import standing
from timebandits.text.words import Voice, counted


def review_file(
    screen: Screen, path: Path, player: str | None, number: int | None, save: Path | None
) -> None:
    record = open_record(path)
    game, names = record.game, shown_names(record)
    if not game.is_over:
        raise UserError(f"cannot review {shown(path)}: the game is not finished; resume it first")
    people = people_in(record)
    seat = seat_called(player, names) if player is not None else (people or [0])[0]
    # With one person at the table, they are the reader.
    voice = Voice(names, seat if people == [seat] else None)
    verdict = review(game, seat, voice=voice)
    if number is None:
        screen.heading("Chance of winning")
        screen.say(standing(game.view(None), Voice(names)))
        show_chart(screen, verdict.chances, names, [slip.index for slip in verdict.slips])
        screen.gap()
        screen.say(verdict.summary)
        _show_decisions(screen, "Your" if voice.you == seat else f"{names[seat]}'s", verdict)
        if player is None and len(people) > 1:
            screen.say("To review another player's decisions, add --player NAME.", "dim")
        number = _ask(screen, len(verdict.slips))
    elif number > len(verdict.slips):
        found = counted(len(verdict.slips), "decision")
        raise UserError(f"cannot play on from decision {number}: the review lists {found}")
    if number is not None:
        start(screen, _branch(record, seat, verdict.slips[number - 1]), save)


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
    if not (screen.has_keyboard and screen.is_watched):
        screen.say("To play on from one of these as a new game, add --play-on NUMBER.", "dim")
        return None
    screen.say("Type a number to play on from there as a new game, or press Enter to finish.")
    with suppress(EOFError):
        for typed in map(simplified, screen.answers()):
            if typed in map(str, range(1, slips + 1)):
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
    return Record(reshuffled(record.game, seat, slip.index), participants)
