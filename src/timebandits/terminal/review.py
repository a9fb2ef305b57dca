"""The coach's review of a finished game, and playing on from one of its decisions."""

from contextlib import suppress
from pathlib import Path

from rich.console import Group
from rich.text import Text

from timebandits.coach import Slip, review
from timebandits.engine.record import Participant, Record
from timebandits.errors import UserError
from timebandits.files import shown
from timebandits.terminal.answers import simplified
from timebandits.terminal.asking import QUIT
from timebandits.terminal.chart import show_chart
from timebandits.terminal.layout import coloured, hanging, names_of
from timebandits.terminal.narration import turn_starts
from timebandits.terminal.playing import start
from timebandits.terminal.saves import open_record
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import DEFAULT_LEVEL, people_in, seat_called, shown_names
from timebandits.text.prompts import prompt
from timebandits.text.result import standing
from timebandits.text.words import Voice, counted


def review_file(
    screen: Screen, path: Path, player: str | None, play_on: int | None, save: Path | None
) -> None:
    record = open_record(path)
    game, names = record.game, shown_names(record)
    if not game.is_over:
        raise UserError(f"cannot review {shown(path)}: the game is not finished; resume it first")
    people = people_in(record)
    seat = seat_called(player, names) if player is not None else (people or [0])[0]
    verdict = review(game, seat)
    if play_on is None:
        screen.heading("Chance of winning")
        screen.say(standing(game.view(None), Voice(names)))
        show_chart(screen, verdict.chances, names, [slip.index for slip in verdict.slips])
        _show_slips(screen, record, seat, verdict.slips)
        if player is None and len(people) > 1:
            screen.say("To review another player's decisions, add --player NAME.", "dim")
        play_on = _ask(screen, len(verdict.slips))
    elif play_on > len(verdict.slips):
        found = counted(len(verdict.slips), "decision")
        raise UserError(f"cannot play on from decision {play_on}: the review lists {found}")
    if play_on is not None:
        start(screen, _branch(record, seat, verdict.slips[play_on - 1]), save)


def _show_slips(screen: Screen, record: Record, seat: int, slips: list[Slip]) -> None:
    names = shown_names(record)
    screen.heading(f"{names[seat]}'s costliest decisions")
    if not slips:
        screen.say("The coach finds no decision that it would change.")
    for number, slip in enumerate(slips, 1):
        view = record.game.rewound(slip.index).view(seat)
        turn = len(turn_starts(view.history))
        facts = {
            "Held": names_of(view.hand) or Text("no cards"),
            "Played": coloured(slip.played, view.hand),
            "Better": coloured(slip.better, view.hand, "bold"),
            "Why": Text(slip.reason),
            "Cost": Text(f"{slip.cost * 100:.1f} points of winning chance"),
        }
        title = Text(f"Turn {turn}. {prompt(view, Voice(names))}", "bold")
        details = hanging(((Text(label, "dim"), fact) for label, fact in facts.items()), gap=2)
        screen.show(hanging([(Text(str(number), "key"), Group(title, details))]))
        screen.gap()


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
    """The game just before a slip, with this seat at the keyboard and bots in all the others."""
    participants = tuple(
        Participant(participant.name, None if each == seat else participant.bot or DEFAULT_LEVEL)
        for each, participant in enumerate(record.participants)
    )
    return Record(record.game.rewound(slip.index), participants)
