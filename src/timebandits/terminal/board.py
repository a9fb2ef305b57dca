"""What lies face up on the table, and the result."""

from collections.abc import Sequence
from typing import Final

from rich.table import Column, Table
from rich.text import Text

from timebandits.engine import Card, Kind, Player, View
from timebandits.terminal.layout import hanging, name_of, names_of
from timebandits.terminal.screen import Screen
from timebandits.text.cards import TIME_OF_LEGENDS
from timebandits.text.result import standing
from timebandits.text.words import Voice, counted

_PLACES: Final = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_MOST_GEMS: Final = 6


def show_table(screen: Screen, view: View, voice: Voice) -> None:
    """Seats in playing order or, once the game is over, from first place to last."""
    deck = f"{counted(view.deck_size, 'card')} in the deck"
    screen.heading("Game over" if view.is_over else screen.symbols(f"The table · {deck}"))
    seats = view.ranking if view.is_over else range(view.players)
    draw = _narrow_table if screen.is_narrow else _wide_table
    screen.show(draw(screen, view, voice, seats))
    if view.is_over:
        screen.gap()
    screen.say(standing(view, voice), "heading" if view.is_over else "dim")


def _wide_table(screen: Screen, view: View, voice: Voice, seats: Sequence[int]) -> Table:
    titles = ("  Player", "Rank", "Treasures", "Crew", "Location", "Hand")
    columns = [
        Column(title, overflow="fold", no_wrap=title in ("Rank", "Treasures", "Hand"))
        for title in titles
    ]
    table = Table(*columns, box=None, header_style="not bold dim", pad_edge=False)
    for seat in seats:
        player = view.player(seat)
        table.add_row(
            _name(screen, view, voice, seat),
            _PLACES[view.ranking.index(seat)],
            _treasures(screen, player),
            names_of(player.crew) or Text("-", "dim"),
            _whereabouts(player),
            f"{player.hand_size}/{player.hand_limit}",
        )
    return table


def _narrow_table(screen: Screen, view: View, voice: Voice, seats: Sequence[int]) -> Table:
    rows = []
    for seat in seats:
        player = view.player(seat)
        facts = Text.assemble(
            f"{_PLACES[view.ranking.index(seat)]}, ",
            (counted(len(player.treasures), "Treasure"), "Treasure" if player.treasures else ""),
            f", {player.hand_size} in hand\n",
            _whereabouts(player),
        )
        if player.crew:
            facts += Text.assemble("\nCrew: ", names_of(player.crew))
        rows.append((_name(screen, view, voice, seat), facts))
    return hanging(rows)


def _name(screen: Screen, view: View, voice: Voice, seat: int) -> Text:
    marked = seat in (view.turn, view.winner)
    marker = screen.symbols("▸ ") if marked else "  "
    name = "You" if seat == voice.you else voice.names[seat]
    return Text.assemble((marker, "key"), (name, "bold" if marked else ""))


def _treasures(screen: Screen, player: Player) -> Text:
    stolen = len(player.treasures)
    gems = screen.symbols("◆" * min(stolen, _MOST_GEMS))
    return Text(f"{stolen} {gems}", "Treasure" if stolen else "dim")


def _whereabouts(player: Player) -> Text:
    place = name_of(player.location) if player.location else Text.assemble((TIME_OF_LEGENDS, "dim"))
    if player.turns_to_miss:
        place.append(f"\nTrapped: {counted(player.turns_to_miss, 'turn')}", "Delay")
    return place


def show_hands(screen: Screen, hands: Sequence[Sequence[Card]], voice: Voice) -> None:
    screen.heading("Hands")
    rows = zip(voice.names, hands, strict=True)
    screen.show(hanging(((Text(name), names_of(hand) or "-") for name, hand in rows), gap=2))


def show_discards(screen: Screen, view: View) -> None:
    screen.heading(f"Discards: {counted(len(view.discards), 'card')}")
    rows = []
    for kind in Kind:
        cards = [card for card in view.discards if card.kind is kind]
        in_all = sum(card.kind is kind for card in view.rules.cards)
        if cards:
            rows.append((Text(f"{kind:<9} {len(cards):>2} of {in_all}", "dim"), names_of(cards)))
    if rows:
        screen.show(hanging(rows, gap=2))
