"""A game at a table: how far it has gone, and how much of that the others have been shown."""

from collections.abc import Iterable
from typing import final

from timebandits.engine import Game, Move, View
from timebandits.match.offers import Offer, offers, only_offer
from timebandits.match.undo import undoable


def at_checkpoint(game: Game) -> bool:
    """Whether the last move drew a card or passed the question on.

    Public facts alone decide that the game stops here, so a pause here says nothing of a hand.
    """
    last = game.history[-1]
    return bool(last.drew or last.luck) or game.to_move != last.seat


@final
class Play:
    """A move makes a new one, so that a table can keep the old until the new is on disk."""

    def __init__(
        self, game: Game, public: Game, changes: tuple[int, ...], taps: tuple[int, ...] = ()
    ) -> None:
        self.game = game
        self.public = public  # at the last checkpoint
        self.changes = changes  # for each seat, how often its question was answered or withdrawn
        self.taps = taps  # the moves made before each answer that might be taken back
        self._question: View | None = None
        self._offers: list[Offer] | None = None

    @classmethod
    def begin(cls, game: Game) -> "Play":
        return cls(game, game, (0,) * game.players)

    @property
    def question(self) -> View:
        """As the seat that is asked sees it."""
        if self._question is None:
            self._question = self.game.view(self.game.to_move)
        return self._question

    @property
    def offers(self) -> list[Offer]:
        if self._offers is None:
            self._offers = offers(self.question)
        return self._offers

    @property
    def has_no_choice(self) -> bool:
        return only_offer(self.offers) is not None

    def seen_by(self, seat: int | None) -> Game:
        return self.game if seat == self.game.to_move else self.public

    def version(self, seat: int) -> int:
        """No two questions share one. A count for the whole table would show others' taps."""
        return self.changes[seat] * len(self.changes) + seat

    def after(self, moves: Iterable[Move | str]) -> "Play":
        """The seat that is asked makes these moves, of which only the last may be a checkpoint."""
        game = self.game.copy()
        for move in moves:
            game.play(move)
        public = game if at_checkpoint(game) else self.public
        return Play(game, public, self._changed(self.game.to_move), self.taps)

    def answered(self, offer: Offer) -> "Play":
        """A person's tap, and then whatever has only one answer, up to the next checkpoint."""
        seat = self.game.to_move
        assert seat is not None
        play = self.after(offer.moves)
        while play.public is not play.game and play.has_no_choice:
            play = play.after(play.offers[0].moves)
        shown = self.public.history
        earliest = len(shown) - (undoable(shown, shown[-1].seat) if shown else 0)
        taps = (*[tap for tap in self.taps if tap >= earliest], len(self.game.history))
        play.changes, play.taps = self._changed(seat), taps
        return play

    def undo_point(self, seat: int) -> int | None:
        """The number of moves that an undo would leave.

        Another seat's answer counts once it is shown. Until then, a refusal would give it away.
        """
        if self.game.is_over:
            return None
        history = self.seen_by(seat).history
        earliest = len(history) - undoable(history, seat)
        return max([tap for tap in self.taps if earliest <= tap < len(history)], default=None)

    def undone(self, seat: int, moves: int) -> "Play":
        game = self.game.rewound(moves)
        public = game if moves < len(self.public.history) else self.public
        taps = tuple(tap for tap in self.taps if tap < moves)
        return Play(game, public, self._changed(seat, self.game.to_move), taps)

    def _changed(self, *seats: int | None) -> tuple[int, ...]:
        changes = list(self.changes)
        for seat in seats:
            if seat is not None:
                changes[seat] = self.changes[seat] + 1
        return tuple(changes)
