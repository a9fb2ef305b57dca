"""What one seat may know. docs/library.md describes each field."""

from collections.abc import Iterable
from typing import NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.board import new_board
from timebandits.engine.core.abilities import EVERY_ROLE
from timebandits.engine.core.numbers import numbers_of
from timebandits.engine.core.packed import Pile
from timebandits.engine.core.position import ASK_PAY, GAME_OVER
from timebandits.engine.core.table import Table
from timebandits.engine.deal import checked_seat
from timebandits.engine.event import Event
from timebandits.engine.game_log import GameLog
from timebandits.engine.hand import Hand
from timebandits.engine.moves import QUESTIONS, Move, Question, cards_of, vocabulary_of
from timebandits.engine.rules.cards import Card
from timebandits.engine.rules.effects import NO_EFFECTS, RECRUITS, STEALS, Effects
from timebandits.engine.rules.kinds import Kind
from timebandits.engine.rules.roles import KIND_NUMBERS
from timebandits.engine.rules.ruleset import Rules


class Player(NamedTuple):
    """What everyone can see of a seat."""

    hand_size: int
    hand_limit: int
    crew: tuple[Card, ...]
    treasures: tuple[Card, ...]
    location: Card | None  # None in the Time of Legends
    turns_to_miss: int

    def __hash__(self) -> int:
        return hash((self.hand_size, self.crew, self.treasures))  # as with a Card, no None

    @property
    def points(self) -> int:
        return sum([card.worth(self.treasures.count(card)) for card in set(self.treasures)])

    @property
    def over_limit(self) -> int:
        """The cards that it holds beyond its hand limit."""
        return max(0, self.hand_size - self.hand_limit)

    @property
    def in_play(self) -> tuple[Card, ...]:
        """Its crew, its Treasures and its Location: the cards whose abilities are its own."""
        return (*self.crew, *self.treasures, *([self.location] if self.location else []))


class Prospect(NamedTuple):
    """Where some moves would lead."""

    question: Question | None
    usable: tuple[Card, ...]  # the cards in play whose ability could then be paid for
    playable: int  # how many of the cards now in hand could then be played
    drew: int  # the cards that the last move would draw by an ability


@final
@mypyc_attr(acyclic=True)
class View:
    """A copy of the public GameLog and one hand. It never changes, and leads to nothing else."""

    def __init__(self, rules: Rules, log: GameLog, seat: int | None, hand: Hand) -> None:
        self._rules = rules
        self._log = log
        self._board = log.board
        self._seat = seat
        self._hand = hand

    @property
    def seat(self) -> int | None:
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        return cards_of(self._hand.cards())

    def legal_moves(self) -> list[Move]:
        """This seat's moves: none unless it is being asked."""
        return self._board.legal_moves(self._hand) if self._is_asked() else []

    def moves_with_copies(self) -> list[Move]:
        """The same, but each as often as there is a card to make it with."""
        return self._board.moves_with_copies(self._hand) if self._is_asked() else []

    def _is_asked(self) -> bool:
        return self._seat is not None and self._seat == self._board.to_move()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def players(self) -> int:
        return len(self._board.height_order)

    @property
    def height_order(self) -> tuple[int, ...]:
        return self._board.height_order

    @property
    def seats(self) -> tuple[Player, ...]:
        return tuple([self.player(seat) for seat in range(self.players)])

    def player(self, number: object) -> Player:
        seat = checked_seat(number, self.players)
        board = self._board
        packed = board.table.seats[seat]
        location = board.locations[seat]
        return Player(
            packed.hand_size,
            packed.hand_limit,
            cards_of(board.crews[seat]),
            cards_of(board.piles[seat]),
            None if location is None else location.card,
            packed.turns_to_miss,
        )

    @property
    def turn(self) -> int | None:
        return None if self.is_over else self._board.table.turn

    @property
    def to_move(self) -> int | None:
        return self._board.to_move()

    @property
    def question(self) -> Question | None:
        return self._board.question()

    @property
    def danger(self) -> Card | None:
        return self._log.danger

    @property
    def arrived(self) -> bool:
        return self._board.table.arrived

    @property
    def turns_played(self) -> int:
        return self._board.table.turns_played

    @property
    def stolen(self) -> int:
        return self._board.table.stolen

    @property
    def coming_turns(self) -> tuple[int, ...]:
        return tuple(self._board.table.coming_turns())

    @property
    def steals_allowed(self) -> int:
        return self._board.table.phases(STEALS)

    @property
    def recruits_allowed(self) -> int:
        return self._board.table.phases(RECRUITS)

    @property
    def acted(self) -> tuple[Card, ...]:
        """The cards whose ability has been set off in this turn."""
        return self._in_this_turn(self._board.table.acted)

    @property
    def at_work(self) -> tuple[Card, ...]:
        """The cards whose lasting effects hold in this turn."""
        return self._in_this_turn(self._board.table.at_work())

    def _in_this_turn(self, roles: i64) -> tuple[Card, ...]:
        table = self._board.table
        gone = [card for card in self._log.acted if roles & card.packed & ~table.active.laid.roles]
        return self._in_play(table.turn, roles) + cards_of(gone)

    @property
    def event_played(self) -> bool:
        return self._board.table.event_played

    @property
    def asked_by(self) -> tuple[Card, ...]:
        """The cards whose effects put the question, if it is `rob`, `shed` or `salvage`."""
        return self._log.asked_by()

    @property
    def threatener(self) -> int | None:
        return self._board.table.threatener if self._log.danger else None

    @property
    def unanswered(self) -> Effects:
        """What the danger being faced would do, beyond the usual loss, if it were not answered."""
        table = self._board.table
        if self._log.danger is None or not table.threat & table.abilities.on_unanswered:
            return NO_EFFECTS
        return self._rules.effects(self._log.danger)

    def working(self, number: object) -> tuple[Card, ...]:
        """A seat's cards in play, but for those that need a Character whom it lacks."""
        seat = checked_seat(number, self.players)
        return self._in_play(seat, self._board.table.seats[seat].working)

    def is_able(self, number: object, card: Card) -> bool:
        """Whether a seat's crew has whoever the card's ability needs."""
        able = self._board.table.seats[checked_seat(number, self.players)].able
        return self._board.table.layout.has(able, self._rules.roles.of(card))

    def known(self, number: object) -> tuple[Card, ...]:
        """The cards that a seat has salvaged, and that everyone knows it still holds."""
        return cards_of(self._log.known[checked_seat(number, self.players)])

    def gain(self, number: object, treasure: Card) -> int:
        """The points that this Treasure would add to a seat's pile."""
        seat = checked_seat(number, self.players)
        return self._board.table.gain(seat, self._rules.roles.of(treasure))

    def loss(self, number: object, treasure: Card) -> int:
        """The points that a seat would lose with this Treasure from its pile."""
        seat = checked_seat(number, self.players)
        return self._board.table.loss(seat, self._rules.roles.of(treasure))

    def guards(self, danger: Kind) -> tuple[Card, ...]:
        """The cards in play that could be paid to stop it, by the seat whose turn it is."""
        table = self._board.table
        return self._in_play(table.turn, table.guards(KIND_NUMBERS[danger]))

    def foresee(self, moves: Iterable[Move]) -> Prospect:
        """The moves must be legal in a row, and leave the crews as they are."""
        table = self._board.table.copy()
        for move in moves:
            table.play(move.action)
        roles = table.playable(self._hand.packed.roles)
        drew = table.rival_draw + table.ability_draw
        usable = self._in_play(table.asked, table.usable())
        return Prospect(QUESTIONS[table.question], usable, self._hand.packed.among(roles), drew)

    def _in_play(self, seat: i64, roles: i64) -> tuple[Card, ...]:
        return cards_of(self._board.in_play(seat, roles))

    @property
    def paying_for(self) -> Card | None:
        used = self._log.used
        return used.card if used is not None and self._board.table.question == ASK_PAY else None

    @property
    def owed(self) -> int:
        return self._board.table.owed

    def prize(self, rival: object) -> Card | None:
        """The Treasure that robbing a seat would take, if it can be robbed."""
        seat = checked_seat(rival, self.players)
        return self._board.prize(seat).card if self._board.table.can_be_robbed(seat) else None

    @property
    def deck_size(self) -> int:
        return self._board.table.deck_size

    @property
    def discards(self) -> tuple[Card, ...]:
        return cards_of(self._board.discarded())

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that are in the deck or in other hands, in no telling order."""
        vocabulary = self._board.vocabulary
        seen = vec[i64]([0] * len(vocabulary.cards))
        laid = [self._board.in_play(seat, EVERY_ROLE) for seat in range(self.players)]
        for pile in [self._hand.cards(), self._board.discarded(), *laid]:
            for card in pile:
                seen[card.order] += 1
        for crew in self._rules.crew[self.players :]:  # of places that nobody has
            for name in crew:
                seen[vocabulary.by_text[name].order] += 1
        unseen = []
        for card in vocabulary.deck:
            seen[card.order] -= 1
            if seen[card.order] < 0:
                unseen.append(card)
        return cards_of(unseen)

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(self._log.history)

    @property
    def is_over(self) -> bool:
        return self._board.table.question == GAME_OVER

    @property
    def winner(self) -> int | None:
        return self._board.winner()

    @property
    def ranking(self) -> list[int]:
        return self._board.ranking()

    @property
    def decided_by(self) -> str:
        """What parts first from second in `ranking`: "treasures", or a TieBreak."""
        return self._board.decided_by()

    @property
    def treasures_held(self) -> tuple[int, ...] | None:
        """Treasures in each hand, once the game is over and if they break ties."""
        if self.is_over and self._board.table.numbers.counts_held:
            return tuple(self._board.held)
        return None

    @property
    def table(self) -> Table:
        """The public facts in packed form, for fast bots. Copy it before playing on it."""
        return self._board.table

    @property
    def packed_hand(self) -> Pile:
        """The hand in the same form. Leave it as it is."""
        return self._hand.packed

    def _knowledge(self) -> tuple[object, ...]:
        board = self._board
        moves = tuple([event.move.text for event in self._log.history])
        hand = tuple([card.text for card in self._hand.cards()])
        return (self.rules, board.height_order, moves, tuple(board.held), self._seat, hand)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._knowledge() == other._knowledge()

    def __hash__(self) -> int:
        return hash(self._knowledge())

    def __reduce__(self) -> tuple[object, ...]:
        return _known, self._knowledge()

    def __repr__(self) -> str:
        hand = ", ".join([card.text for card in self._hand.cards()])
        return f"<View of seat {self._seat} after {len(self._log.history)} moves: {hand}>"


def _known(
    rules: Rules,
    height_order: tuple[int, ...],
    moves: tuple[str, ...],
    held: tuple[int, ...],
    seat: int | None,
    cards: tuple[str, ...],
) -> View:
    vocabulary = vocabulary_of(rules)
    log = GameLog(new_board(numbers_of(rules, len(height_order)), vocabulary, height_order))
    for move in moves:
        log.play(vocabulary.by_text[move])
    log.board.held = vec[i64](held)
    hand = Hand(vocabulary)
    for name in cards:
        hand.add(vocabulary.by_text[name])
    return View(rules, log, seat, hand)
