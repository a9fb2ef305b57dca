"""What OpenSpiel is told of one player's knowledge: a tensor, and text."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyspiel

from timebandits.adapters.encoding import fields, observation
from timebandits.bots.observation import width
from timebandits.engine import Card, Rules, View
from timebandits.engine.core.packed import Pile
from timebandits.engine.moves import vocabulary_of
from timebandits.text.cards import TIME_OF_LEGENDS


class Knowledge(NamedTuple):
    view: View
    draws: list[str]  # the player's own, in order
    stand_ins: list[str]  # in the view's hand, for draws that chance has yet to name

    @property
    def hand(self) -> list[Card]:
        hand = list(self.view.hand)
        for name in self.stand_ins:
            hand.remove(next(card for card in hand if card.name == name))
        return hand

    @property
    def packed_hand(self) -> Pile:
        moves = vocabulary_of(self.view.rules).by_text
        hand = Pile(self.view.table.layout)
        for card in self.hand:
            hand.add(moves[card.name].action)
        return hand


class Knowing(Protocol):
    def knowledge(self, player: int) -> Knowledge | None: ...


class Observer:
    """OpenSpiel's observer interface. With perfect recall there is text, and no tensor."""

    def __init__(self, players: int, rules: Rules, kind: Any, params: Any) -> None:
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if params or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("an observer takes no parameters, and sees one player's hand at most")
        self._recall = kind.perfect_recall
        self._public = kind.public_info
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        places = (
            fields(players, rules) if self._public and self._private and not self._recall else {}
        )
        self.tensor = np.zeros(width(players, rules) if places else 0, np.float32)
        self.dict = {name: self.tensor[place] for name, place in places.items()}

    def set_from(self, state: Knowing, player: int) -> None:
        known = state.knowledge(player)
        if known is None or not self.dict:
            self.tensor.fill(0)
        else:
            self.tensor[:] = observation(known.view, known.packed_hand)

    def string_from(self, state: Knowing, player: int) -> str:
        lines = [f"Player {player}"] if self._private else []
        known = state.knowledge(player)
        if known and self._private:
            lines.append(line("Drew", known.draws) if self._recall else line("Hand", known.hand))
        if known and self._public:
            lines += _story(known.view) if self._recall else public_lines(known.view)
        return "\n".join(lines)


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
        if known := view.known(seat):
            lines.append(line("  Known to hold", known))
    return [*lines, line("Discards", view.discards)]


def _question(view: View) -> str:
    if view.is_over:
        return f"Seat {view.winner} wins on {view.decided_by}"
    facing = f", facing {view.danger}" if view.danger else ""
    payee = f" to {view.paying_for}" if view.paying_for else ""
    owing = f", owing {view.owed}{payee}" if view.owed else ""
    return f"Seat {view.to_move} is asked: {view.question}{facing}{owing}"


def _story(view: View) -> list[str]:
    """The public facts from which all the others follow."""
    lines = [line("Heights", view.height_order), line("Moves", (e.move for e in view.history))]
    held = view.treasures_held
    return [*lines, line("Treasures held", held)] if held else lines
