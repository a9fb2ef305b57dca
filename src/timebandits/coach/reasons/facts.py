"""What a player can read off the table, as the coach needs it for its sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Final, NamedTuple

from timebandits.engine import Card, Kind, Move, Player, Question, TieBreak, View, When
from timebandits.text.cards import DANGERS, HEIST_KINDS, beaten_by, effect, price, score
from timebandits.text.result import tie_breaks_that_count
from timebandits.text.words import counted, listed, with_article

BLOWS: Final = (Kind.FOE, Kind.GOD)  # the dangers that take a Character or a Treasure


class Person(NamedTuple):
    """Both take the same verbs, so one sentence serves the player and anyone reading about them."""

    you: str
    your: str


YOU: Final = Person("you", "your")
THEY: Final = Person("they", "their")


def cards_in(moves: Iterable[Move]) -> list[Card]:
    return [move.card for move in moves if move.card and not move.is_use]


def some(kinds: Iterable[Kind]) -> str:
    """As in "a Location and a Treasure"."""
    return listed(map(with_article, kinds))


class Facts:
    """Of a view whose seat is being asked."""

    def __init__(self, view: View, person: Person = YOU) -> None:
        assert view.seat is not None and view.turn is not None
        self.view = view
        self.you, self.your = person
        self.me = view.player(view.seat)
        self.victim = self.me if view.turn == view.seat else view.player(view.turn)
        self.hand = view.hand
        self.held = Counter(card.kind for card in self.hand)
        self.coming_turns = view.coming_turns
        self.last_turn = not self.coming_turns

    @cached_property
    def unseen(self) -> Counter[Kind]:
        return Counter(card.kind for card in self.view.unseen)

    @cached_property
    def rivals(self) -> list[Player]:
        return [player for seat, player in enumerate(self.view.seats) if seat != self.view.seat]

    @cached_property
    def richest_card(self) -> Card:
        """Of a hand that is not empty."""
        return max(self.hand, key=lambda card: card.value)

    @cached_property
    def rival(self) -> Player:
        """The best placed of the others."""
        return self.view.player(next(seat for seat in self.view.ranking if seat != self.view.seat))

    @cached_property
    def robber(self) -> Card | None:
        """A Character in a rival's crew who can still rob, against which no crew is a shield."""
        effects = self.view.rules.effects
        robbers = (card for each in self.rivals for card in each.crew if effects(card).rob)
        return next((card for card in robbers if not self.robs_on_joining(card)), None)

    @cached_property
    def best_prize(self) -> int:
        """The points of the richest Treasure in a rival's pile."""
        return max((card.value for each in self.rivals for card in each.treasures), default=0)

    def robs_on_joining(self, card: Card) -> bool:
        effects = self.view.rules.effects(card)
        return bool(effects.rob) and effects.when is When.RECRUITED

    def guard(self, danger: Kind) -> Card | None:
        """The victim's cheapest Character who could be paid to stop it."""
        return min(self.view.guards(danger), key=self.price, default=None)

    def breaks_ties(self, tie_break: TieBreak) -> bool:
        return tie_break in tie_breaks_that_count(self.view.rules)

    def price(self, card: Card) -> int:
        return price(card, self.view.rules)

    def supplies_travel(self, card: Card) -> bool:
        return self.view.rules.effects(card).counts_as is Kind.TRAVEL

    def only_draws(self, card: Card) -> int:
        """The cards that paying a Character draws, if that is all that it does."""
        effects = self.view.rules.effects(card)
        return effects.draw if effects.parts().keys() == {"pay", "draw"} else 0

    def steals_more(self, card: Card) -> bool:
        return bool(self.view.rules.effects(card).steals)

    def ability(self, card: Card) -> str:
        sentences = effect(card, self.view.rules).removesuffix(".").split(". ")
        words = "; ".join(each[0].lower() + each[1:] for each in sentences)
        words = words.replace("your ", f"{self.your} ")
        if self.you == THEY.you:
            words = re.sub(r"\byou\b", "they", words.replace("threaten you", "threaten them"))
        return f"{card} ({words})"

    def odds(self, kinds: Sequence[Kind]) -> str:
        """As in "3 of the 40 unseen cards"."""
        matching = sum(self.unseen[kind] for kind in kinds)
        return f"{matching or 'none'} of the {counted(self.unseen.total(), 'unseen card')}"

    def stoppers(self, danger: Kind) -> str:
        return f"{with_article(danger)} is stopped by {self.odds(beaten_by(danger))}"

    def answers(self, danger: Kind) -> list[Card]:
        return [card for card in self.hand if card.kind in beaten_by(danger)]

    @property
    def score(self) -> str:
        """As in "you lead by 2 Treasures to 1"."""
        mine, theirs = self.me.points, self.rival.points
        total = score(mine, self.view.rules)
        if mine == theirs:
            return f"{self.you} share the lead on {total}" if mine else "nobody has scored yet"
        if mine > theirs:
            return f"{self.you} lead by {total} to {theirs}"
        return f"{self.you} trail by {score(theirs, self.view.rules)} to {mine}"

    @property
    def travelling(self) -> bool:
        """This turn's journey is being paid for or under way, so it needs no Travel card."""
        view = self.view
        if view.danger:
            return False
        payee = view.paying_for
        return view.question is Question.DESTINATION or bool(payee and self.supplies_travel(payee))

    @property
    def missing(self) -> list[Kind]:
        """The parts that the heist under way, or else the next one, lacks."""
        needed = HEIST_KINDS[1:] if self.travelling else HEIST_KINDS
        return [kind for kind in needed if not self.held[kind]]

    @property
    def stand_in(self) -> Card | None:
        """A Character in the crew who can be paid for a Travel."""
        return next(filter(self.supplies_travel, self.me.crew), None)

    @property
    def no_more_heists(self) -> str:
        """Why the hand can never become a heist again; empty if it can."""
        if self.last_turn or (self.view.deck_size == 0 and self.view.seat == self.view.turn):
            can_start = self.view.question is Question.TRAVEL or self.travelling
            lacking = [kind for kind in self.missing if not self._can_buy(kind)]
            return "" if can_start and not lacking else "the deck is empty"
        for kind in self.missing:
            if not self.unseen[kind] and not self._can_buy(kind):
                return f"every {kind} is gone"
        return ""

    @property
    def may_be_last_turn(self) -> bool:
        """Of the seat whose turn it is."""
        return self.view.turn not in self.coming_turns

    @property
    def over_limit(self) -> int:
        return max(0, self.me.hand_size - self.me.hand_limit)

    @property
    def harmless(self) -> list[Kind]:
        """The dangers that would cost the player whose turn it is nothing."""
        blows = () if self.victim.crew or self.victim.treasures else BLOWS
        delays = () if self.view.rules.turns_missed and self.view.deck_size else (Kind.DELAY,)
        return [kind for kind in DANGERS if kind in (*blows, *delays)]

    def _can_buy(self, kind: Kind) -> bool:
        helpers = (*self.me.crew, *(() if self.last_turn else (*self.hand, *self.view.unseen)))
        return kind is Kind.TRAVEL and any(map(self.supplies_travel, helpers))
