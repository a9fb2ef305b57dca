"""What a finished game offers: a rematch, its review and its replay."""

import time
from contextlib import suppress

from rich.text import Text

from timebandits.engine.record import Record
from timebandits.errors import UserError
from timebandits.match.records import as_record, tidied
from timebandits.match.sequels import rematch
from timebandits.terminal.answers import simplified
from timebandits.terminal.asking import QUIT
from timebandits.terminal.completion import Phrases
from timebandits.terminal.daily import SEAT, new_try, today
from timebandits.terminal.layout import hanging
from timebandits.terminal.replay import Replay
from timebandits.terminal.review import show_review
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import KEYBOARD, match_of, people_in
from timebandits.text.words import listed


def next_game(screen: Screen, record: Record) -> Record | None:
    """The game that the player wants to begin now, if any.

    The answers are words, so that a move's number typed once too often starts nothing.
    """
    with suppress(EOFError):
        while True:
            word, player = _ask(screen, record)
            match word:
                case "rematch":
                    return as_record(
                        rematch(match_of(record), "", KEYBOARD, [KEYBOARD], False, time.time())
                    )
                case "again":
                    return new_try(record.occasion.day or "", record.names[SEAT], practice=True)
                case "replay":
                    Replay(screen, record).run(at_once=False)
                case "review":
                    try:
                        if branch := show_review(screen, record, player or None):
                            return branch
                    except UserError as error:
                        screen.say(f"No review: {error}.", "refusal")
                case _:
                    break
    return None


def _ask(screen: Screen, record: Record) -> tuple[str, str]:
    """One of the words on offer, and whatever was typed after it."""
    names, day = tidied(record.names), record.occasion.day
    offered = {"rematch": "Play again with the same seats and a new deal."}
    if day and day == today():
        offered["again"] = "Try this deal again, for practice."
    offered["review"] = "See where the game was won and lost."
    if len(people_in(record)) > 1:
        offered["review"] = "See where the game was won and lost. Add a name."
    offered |= {"replay": "Step through it with every hand shown.", "quit": "Or just press Enter."}
    screen.heading("What next?")
    screen.show(hanging(((Text(word, "key"), Text(does)) for word, does in offered.items()), gap=2))
    for typed in screen.answers(phrases=Phrases([*offered], [f"review {name}" for name in names])):
        first, _, rest = typed.partition(" ")
        if (word := simplified(first)) in (*offered, *QUIT, ""):
            return word, rest
        screen.say(f"The game is over. Type {listed(offered, 'or')}.", "refusal")
    raise AssertionError("there is always another answer")
