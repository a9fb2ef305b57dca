"""The table as a few lines of plain text."""

from collections.abc import Iterable

from timebandits.engine import View
from timebandits.text.cards import TIME_OF_LEGENDS


def line(title: str, items: Iterable[object]) -> str:
    return f"{title}: {', '.join(map(str, items)) or '-'}"


def public_lines(view: View) -> list[str]:
    """What everyone can see now, without the moves that led to it."""
    lines = [_question(view), f"Deck: {view.deck_size}", line("Heights", view.height_order)]
    for seat, player in enumerate(view.seats):
        lines += [
            f"Seat {seat} ({player.location or TIME_OF_LEGENDS}): {player.hand_size} in hand, "
            f"{player.turns_to_miss} to miss",
            line("  Crew", player.crew),
            line("  Treasures", player.treasures),
        ]
    return [*lines, line("Discards", view.discards)]


def as_seen(view: View) -> str:
    return "\n".join([*public_lines(view), line(f"Hand of seat {view.seat}", view.hand)])


def _question(view: View) -> str:
    if view.is_over:
        return f"Seat {view.winner} wins on {view.decided_by}"
    facing = f", facing {view.danger}" if view.danger else ""
    payee = f" to {view.paying_for}" if view.paying_for else ""
    owing = f", owing {view.owed}{payee}" if view.owed else ""
    return f"Seat {view.to_move} is asked: {view.question}{facing}{owing}"
