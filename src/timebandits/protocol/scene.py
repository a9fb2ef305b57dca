"""What everyone may see of a position, worked out once for the whole table."""

from typing import Final

from timebandits.engine import Card, Event, Game, Kind, Move, Question, View
from timebandits.match.setup import Setup
from timebandits.protocol.messages import BoardInfo, EventInfo, PlayerInfo
from timebandits.text.result import GAME_OVER, standing
from timebandits.text.story import new_turn, opening, tell
from timebandits.text.words import Voice

_LANDS_IN: Final = {
    Question.DESTINATION: "location",
    Question.RECRUIT: "crew",
    Question.STEAL: "treasures",
}


def names(cards: tuple[Card, ...]) -> list[str]:
    return [card.name for card in cards]


class Scene:
    """Built from a spectator's View. A `reader` is the seat that is called "you", if any."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self.game = game
        self._setup = setup
        self._view = view = game.view(None)
        self.history = view.history
        self.discards = view.discards
        self.board = _board(view)
        self._events: dict[int, list[EventInfo]] = {}
        self.scores = view.winner, [(each.crew, each.treasures) for each in self.board.players]

    def standing(self, reader: int | None) -> str:
        """It changes only with `scores`."""
        return standing(self._view, self._setup.voice(reader))

    def events(self, since: int, reader: int | None) -> list[EventInfo]:
        """From move `since` on; from -1, with the opening sentence."""
        if since not in self._events:
            voice = self._setup.voice()
            every = [self._event(number, voice) for number in range(since, len(self.history))]
            self._events[since] = [event for event in every if event.text or event.turn_text]
        return [
            self._event(event.n, self._setup.voice(reader)) if self._names(event, reader) else event
            for event in self._events[since]
        ]

    def _names(self, told: EventInfo, seat: int | None) -> bool:
        """Whether its sentences may speak of this seat."""
        if seat == told.seat or told.n < 0:
            return True
        event = self.history[told.n]
        return seat in (event.turn, event.next_turn, event.move.rival) or seat in event.skipped

    def _event(self, number: int, voice: Voice) -> EventInfo:
        view = self._view
        if number < 0:
            return EventInfo(-1, view.height_order[0], text=opening(view, voice))
        event = self.history[number]
        sentences = tell(event, view.rules, voice)
        if view.is_over and event is self.history[-1]:
            sentences.append(GAME_OVER)
        return _event(number, event, " ".join(sentences), voice)


def _board(view: View) -> BoardInfo:
    players = [
        PlayerInfo(
            player.hand_size,
            player.hand_limit,
            names(player.crew),
            names(player.treasures),
            player.location.name if player.location else None,
            player.turns_to_miss,
            player.points,
        )
        for player in view.seats
    ]
    return BoardInfo(
        players,
        view.deck_size,
        view.turn,
        view.to_move,
        view.question,
        view.danger.name if view.danger else None,
        view.ranking,
        view.height_order,
        view.decided_by,
        view.winner,
        view.treasures_held,
    )


def _event(number: int, event: Event, text: str, voice: Voice) -> EventInfo:
    told = EventInfo(number, event.seat, event.question, text, drew=event.drew)
    if card := event.move.card:
        told.card = card.name
        told.source, told.to = _flight(event.move, event.question)
        if event.question is Question.THREATEN:
            told.target = event.turn
    if event.taken:
        told.card, told.rival = event.taken.name, event.move.rival
        told.source = told.to = "treasures"
    if event.drew and event.turn != event.seat:
        told.drawer = event.turn
    if event.next_turn is not None:
        told.next_turn, told.luck = event.next_turn, event.luck
        told.turn_text = new_turn(event, voice)
    return told


def _flight(move: Move, question: Question) -> tuple[str, str]:
    if move.is_use:
        return "", ""
    if question is Question.FORFEIT:
        assert move.card is not None
        return "crew" if move.card.kind is Kind.CHARACTER else "treasures", "discard"
    return "hand", _LANDS_IN.get(question, "discard")
