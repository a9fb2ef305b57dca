"""What everyone may see of a position, worked out once for the whole table."""

from functools import cached_property
from typing import Final

from timebandits.engine import Card, Event, Game, Kind, Move, Question, Rules, View
from timebandits.match.setup import Setup
from timebandits.protocol.messages import BoardInfo, DeciderInfo, EventInfo, PlayerInfo, RemarkInfo
from timebandits.text.buttons import powers
from timebandits.text.result import GAME_OVER, is_contested, is_last_round, standing
from timebandits.text.rivals import remark
from timebandits.text.story import is_routine, moment, new_turn, opening, recap, tell
from timebandits.text.words import Voice

LIES_IN: Final = {Kind.LOCATION: "location", Kind.CHARACTER: "crew", Kind.TREASURE: "treasures"}
_LAYING: Final = (Question.DESTINATION, Question.RECRUIT, Question.STEAL)
_SCORING: Final = (Question.RECRUIT, Question.STEAL, Question.FORFEIT)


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
        piles = [(each.crew, each.treasures) for each in self.board.players]
        self.scores = view.winner, self.board.contested, piles

    def standing(self, reader: int | None) -> str:
        """It changes only with `scores`."""
        return standing(self._view, self._setup.voice(reader))

    def decider(self, reader: int | None) -> DeciderInfo | None:
        if self._deciding is None:
            return None
        event = self._deciding.history[-1]
        card = event.taken or event.move.card
        assert card is not None
        text = tell(event, self._view.rules, self._setup.voice(reader))[0]
        return DeciderInfo(
            len(self._deciding.history), self._deciding.turns_played, card.name, text
        )

    @cached_property
    def _deciding(self) -> View | None:
        return deciding_move(self.game) if self._view.is_over else None

    def events(self, since: int, reader: int | None) -> list[EventInfo]:
        """From move `since` on; from -1, with the opening sentence."""
        if since not in self._events:
            voice = self._setup.voice()
            every = [self._event(number, voice) for number in range(since, len(self.history))]
            self._events[since] = [event for event in every if event.text or event.turn_text]
        return [
            self._event(event.n, self._setup.voice(reader))
            if self._mentions(event, reader)
            else event
            for event in self._events[since]
        ]

    def _mentions(self, told: EventInfo, seat: int | None) -> bool:
        """Whether its sentences may speak of this seat."""
        if seat == told.seat or told.n < 0:
            return True
        event = self.history[told.n]
        named = (event.turn, event.next_turn, event.move.rival, event.causes.threatener)
        return seat in named or seat in event.skipped

    def _event(self, number: int, voice: Voice) -> EventInfo:
        view = self._view
        if number < 0:
            return EventInfo(-1, view.height_order[0], text=opening(view, voice))
        event = self.history[number]
        sentences = tell(event, view.rules, voice)
        if view.is_over and event is self.history[-1]:
            sentences.append(GAME_OVER)
        told = _event_info(number, event, " ".join(sentences), view.rules, voice)
        told.routine = is_routine(event)
        if marked := moment(event, view.rules):
            told.moment, told.recap = marked, recap(event, view.rules, voice)
            bots = [seat.bot and seat.name for seat in self._setup.seats]
            if said := remark(event, number, view.rules, bots):
                told.remark = RemarkInfo(*said)
        return told


def deciding_move(game: Game) -> View | None:
    """A finished game, just after the last card that put its winner out of reach.

    That is the later of two: the card that gave them the lead for good, and the one that took
    them past what the runner-up would end with. None if it was a tie-break all along.
    """
    end, now = game.view(None), game.rewound(0)
    winner, second = end.ranking[:2]
    enough = min(end.player(second).points + 1, end.player(winner).points)
    found, was_safe = None, enough <= 0 and now.ranking[0] == winner
    for event in end.history:
        now.play(event.move)
        if event.taken or (event.move.card and event.question in _SCORING):
            view = now.view(None)
            is_safe = view.ranking[0] == winner and view.player(winner).points >= enough
            found = (found if was_safe else view) if is_safe else None
            was_safe = is_safe
    return found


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
            powers(player, view.rules) if view.rules.has_inventions else (),
            names(view.known(seat)) if view.rules.has_inventions else (),
        )
        for seat, player in enumerate(view.seats)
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
        is_last_round(view),
        is_contested(view),
    )


def _event_info(number: int, event: Event, text: str, rules: Rules, voice: Voice) -> EventInfo:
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
    elif event.causes.rival_drew and not event.drew:
        told.drew, told.drawer = event.causes.rival_drew, event.causes.threatener
    if event.next_turn is not None:
        told.next_turn, told.luck = event.next_turn, event.luck
        told.turn_text = " ".join(new_turn(event, rules, voice))
    return told


def _flight(move: Move, question: Question) -> tuple[str, str]:
    if move.is_use:
        return "", ""
    assert move.card is not None
    if question is Question.FORFEIT:
        return LIES_IN[move.card.kind], "discard"
    if question is Question.SALVAGE:
        return "discard", "hand"
    return "hand", LIES_IN[move.card.kind] if question in _LAYING else "discard"
