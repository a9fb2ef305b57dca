"""What a player can read off the table, as the coach needs it for its sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

from timebandits.engine import (
    Card,
    Game,
    Kind,
    Move,
    Player,
    Question,
    Threats,
    TieBreak,
    View,
    When,
    sample_game,
)
from timebandits.engine.rules.effects import ROBBERY
from timebandits.text.cards import (
    DANGERS,
    HEIST_KINDS,
    ability,
    beaten_by,
    effect,
    is_a_dud,
    price,
    score,
    signed,
)
from timebandits.text.prompts import heist_to_play
from timebandits.text.result import tie_breaks_that_count
from timebandits.text.words import counted, listed, with_article

BLOWS: Final = (Kind.FOE, Kind.GOD)  # the dangers that take a Character or a Treasure
SHIELD: Final = "a Foe or God takes a Character before any Treasure"
_MOVES_AHEAD: Final = 80  # two rounds or more; beyond them, only the turns are counted


class Person(NamedTuple):
    """Both take the same verbs, so one sentence serves the player and anyone reading about them."""

    you: str
    your: str


YOU: Final = Person("you", "your")
THEY: Final = Person("they", "their")


class Ahead(NamedTuple):
    """The rest of the game, if everyone only passes."""

    turns: list[int]  # whose they are
    drawn: int  # by the seat, as its turns begin
    shed: int  # by the seat, to abilities, before its next turn and beyond what it now owes
    sheds_again: bool  # in any later turn, so that cards cannot be saved up


@lru_cache(maxsize=4)
def imagined(view: View) -> Game:
    """Some game with this view, for all that is said of one question. Copy it to play on."""
    game = sample_game(view, seed=0)
    game.view(None)  # writes its history, which each copy would otherwise write again
    return game


def cards_in(moves: Iterable[Move]) -> list[Card]:
    return [move.card for move in moves if move.card and not move.is_use]


def first_of(kind: Kind, cards: Iterable[Card]) -> Card | None:
    return next((card for card in cards if card.kind is kind), None)


def some(kinds: Iterable[Kind]) -> str:
    """As in "a Location and a Treasure"."""
    return listed(map(with_article, kinds))


class Facts:
    """Of a view whose seat is being asked. What lies ahead is reckoned from after `moves`."""

    def __init__(self, view: View, person: Person = YOU, moves: Sequence[Move] = ()) -> None:
        assert view.seat is not None and view.turn is not None
        self.view, self.moves = view, moves
        self.you, self.your = person
        self.me = view.player(view.seat)
        self.victim = self.me if view.turn == view.seat else view.player(view.turn)
        self.hand, self.effects = view.hand, view.rules.effects
        self.held = Counter(card.kind for card in self.hand)
        self.over_limit = self.me.over_limit

    # The table

    @cached_property
    def unseen(self) -> Counter[Kind]:
        return Counter(card.kind for card in self.view.unseen)

    @cached_property
    def rivals(self) -> list[Player]:
        return [player for seat, player in enumerate(self.view.seats) if seat != self.view.seat]

    @cached_property
    def working(self) -> tuple[Card, ...]:
        return self.view.working(self.view.seat)

    @cached_property
    def dud(self) -> Card | None:
        """The least bad Treasure of a hand whose Treasures would all only lose points."""
        treasures = self.in_hand(Kind.TREASURE)
        return (
            max(treasures, key=self.gain) if treasures and all(map(is_a_dud, treasures)) else None
        )

    def gain(self, card: Card) -> int:
        """The points that stealing it would add; none for a card that is no Treasure."""
        return self.view.gain(self.view.seat, card)

    def loss(self, card: Card) -> int:
        """The points that would go with a Treasure of this seat's pile."""
        return self.view.loss(self.view.seat, card)

    @cached_property
    def rival(self) -> Player:
        """The best placed of the others."""
        return self.view.player(next(seat for seat in self.view.ranking if seat != self.view.seat))

    @cached_property
    def robber(self) -> Card | None:
        """A card in front of a rival that can still rob, against which no crew is a shield."""
        if any(self.effects(card).immune_to == ROBBERY for card in self.working):
            return None
        robbers = (
            card
            for seat in self.view.coming_turns
            if seat != self.view.seat
            for card in self.view.working(seat)
        )
        lasting = (card for card in robbers if not self.effects(card).is_spent_once_played)
        return next((card for card in lasting if self.effects(card).rob), None)

    @cached_property
    def best_prize(self) -> int:
        """The most points that a robbery could take from a rival."""
        view = self.view
        prizes = {seat: view.prize(seat) for seat in range(view.players) if seat != view.seat}
        return max([0, *(view.loss(seat, card) for seat, card in prizes.items() if card)])

    @cached_property
    def harmless(self) -> list[Kind]:
        """The dangers that would cost the player whose turn it is nothing."""
        if self.view.unanswered.does:
            return []
        blows = () if self.victim.crew or self.victim.treasures else BLOWS
        traps = self.view.rules.turns_missed and self.view.turn in self.view.coming_turns
        return [kind for kind in DANGERS if kind in blows or (kind is Kind.DELAY and not traps)]

    def in_hand(self, *kinds: Kind) -> list[Card]:
        return [card for card in self.hand if card.kind in kinds]

    def answers(self, danger: Kind) -> list[Card]:
        return self.in_hand(*beaten_by(danger))

    def any_unseen(self, kinds: Iterable[Kind]) -> bool:
        return any(self.unseen[kind] for kind in kinds)

    def left_after(self, cards: Iterable[Card]) -> Counter[Kind]:
        """What would be `held` once these had gone."""
        return self.held - Counter(card.kind for card in cards)

    def breaks_ties(self, tie_break: TieBreak) -> bool:
        return tie_break in tie_breaks_that_count(self.view.rules)

    # Abilities

    def price(self, card: Card) -> int:
        return price(card, self.view.rules)

    def works_on_joining(self, card: Card) -> bool:
        return self.effects(card).when is When.RECRUITED

    def robs_on_joining(self, card: Card) -> bool:
        effects = self.effects(card)
        return self.works_on_joining(card) and bool(effects.rob) and self.is_able(card)

    def is_able(self, card: Card) -> bool:
        return self.view.is_able(self.view.seat, card)

    def is_special(self, card: Card) -> bool:
        """No Character, but with an ability: what goes for its kind may not go for it."""
        return card.kind is not Kind.CHARACTER and card.ability is not None and self.is_able(card)

    @cached_property
    def is_plain(self) -> bool:
        """Whether nothing in hand or in play could find cards, cost cards or turns, or score.

        Only then can the coach count what is to come.
        """
        laid = (card for player in self.view.seats for card in player.in_play)
        return not any(map(self.is_special, self.hand)) and not any(
            it.salvage or it.discard or it.miss or it.rivals_miss or it.needs or it.hand_limit < 0
            for it in map(self.effects, (*self.hand, *laid))
        )

    def supplies_travel(self, card: Card) -> bool:
        return self.effects(card).counts_as is Kind.TRAVEL

    def only_draws(self, card: Card) -> int:
        """The cards that paying a Character draws, if that is all that it does."""
        effects = self.effects(card)
        return effects.draw if effects.parts().keys() == {"pay", "draw"} else 0

    def steals_more(self, card: Card) -> bool:
        return bool(self.effects(card).steals)

    def guard(self, danger: Kind) -> Card | None:
        """The victim's cheapest Character who could be paid to stop it."""
        return min(self.view.guards(danger), key=self.price, default=None)

    @property
    def stand_in(self) -> Card | None:
        """The cheapest Character in the crew who can be paid for a Travel."""
        return min(filter(self.supplies_travel, self.working), key=self.price, default=None)

    # The turns to come

    @property
    def last_turn(self) -> bool:
        """Of the whole game."""
        return not self.view.coming_turns

    @cached_property
    def ahead(self) -> Ahead:
        """Found by playing on, in a game with this view. Its hidden cards bear on nothing."""
        view, game = self.view, imagined(self.view).copy()
        for move in self.moves:
            game.play(move)
        for _ in range(_MOVES_AHEAD):
            if legal := game.legal_moves():
                game.play(legal[-1] if legal[-1].is_pass else legal[0])
        turns: list[int] = []
        drawn, sheds_again = 0, False
        shed = -view.owed if view.question is Question.SHED else 0
        for event in game.history[len(view.history) :]:
            if event.seat == view.seat and event.question is Question.SHED:
                shed += view.seat not in turns
                sheds_again |= bool(turns)
            turns += [event.next_turn] if event.next_turn is not None else []
            drawn += event.luck if event.next_turn == view.seat else 0
        end, draw = game.view(None), view.rules.draw
        rest = end.coming_turns
        decks = (end.deck_size - at * draw for at, seat in enumerate(rest) if seat == view.seat)
        drawn += sum(min(draw, cards) for cards in decks if cards > 0)
        return Ahead([*turns, *rest], drawn, max(0, shed), sheds_again)

    @property
    def turns_to_come(self) -> Sequence[int]:
        return self.ahead.turns if self.moves or self.view.paying_for else self.view.coming_turns

    @property
    def has_a_turn(self) -> bool:
        return self.view.seat in self.turns_to_come

    @property
    def has_a_victim(self) -> bool:
        """A turn is to come in which this seat may threaten."""
        view = self.view
        left_only = view.rules.threats is Threats.LEFT
        return any(
            (seat + 1) % view.players == view.seat if left_only else seat != view.seat
            for seat in self.turns_to_come
        )

    def carries(self, hand: Counter[Kind]) -> int:
        """How many of such a hand's cards can be kept until this seat's next turn."""
        if not self.has_a_turn:
            return -1
        limit = self.me.hand_limit if self.view.seat == self.view.turn else hand.total()
        return max(0, min(hand.total(), limit) - self.ahead.shed)

    # Heists

    @cached_property
    def parts_to_play(self) -> tuple[Kind, ...]:
        """Nothing while an effect asks its question, since what follows that is not certain."""
        return () if self.view.asked_by else heist_to_play(self.view)

    @property
    def travelling(self) -> bool:
        """This turn's journey is paid for or made, so the heist needs no Travel card."""
        return 0 < len(self.parts_to_play) < len(HEIST_KINDS)

    @property
    def parts(self) -> tuple[Kind, ...]:
        """Those of the heist under way, or else of the next one."""
        return self.parts_to_play or HEIST_KINDS

    @property
    def missing(self) -> list[Kind]:
        return [kind for kind in self.parts if not self.held[kind]]

    @property
    def spare(self) -> int:
        """The cards in hand beyond the heist's."""
        return len(self.hand) - len(self.parts) + len(self.missing)

    @property
    def can_steal_now(self) -> bool:
        return bool(self.parts_to_play) and self._completes(self.parts_to_play, self.held, 0)

    def can_steal(self, hand: Counter[Kind], drawn: int = 0) -> bool:
        """With such a hand and so many lucky cards, in this turn or in one to come."""
        if self.parts_to_play and self._completes(self.parts_to_play, hand, drawn):
            return True
        return self.can_steal_later(hand, drawn)

    def can_steal_later(self, hand: Counter[Kind], drawn: int = 0) -> bool:
        if any(self.effects(card).discard for card in self.working):
            return False  # not for certain
        keeps_its_parts = self.carries(hand) >= sum(hand[kind] > 0 for kind in HEIST_KINDS)
        drawn += self.ahead.drawn
        if self.ahead.sheds_again:
            drawn = min(self.ahead.drawn, self.view.rules.draw)
        return keeps_its_parts and self._completes(HEIST_KINDS, hand, drawn)

    def _completes(self, parts: Sequence[Kind], hand: Counter[Kind], drawn: int) -> bool:
        lacking = [kind for kind in parts if not hand[kind]]
        if Kind.TRAVEL in lacking and self.stand_in:
            spare = hand.total() + drawn - len(parts) + 1
            lacking = lacking[spare >= self.price(self.stand_in) :]
        return len(lacking) <= drawn and all(self.unseen[kind] for kind in lacking)

    @property
    def no_more_heists(self) -> str:
        """Why the hand is not due to become a heist; empty if it may."""
        if self.can_steal(self.held) or not self.is_plain:
            return ""
        if not self.view.deck_size:
            return "the deck is empty"
        if gone := [kind for kind in HEIST_KINDS if not (self.held[kind] or self.unseen[kind])]:
            return f"every {gone[-1]} is gone"
        if not self.has_a_turn:
            return f"the deck is due to run out before {self.your} next turn"
        if self._completes(HEIST_KINDS, self.held, self.ahead.drawn):
            return ""  # in doubt: a part may have to go, and come again
        return f"{self.you} are due to draw {counted(self.ahead.drawn, 'more card')}"

    # In words

    def ability(self, card: Card) -> str:
        rules = self.view.rules
        sentences = (ability(card, rules) or effect(card, rules)).removesuffix(".").split(". ")
        words = "; ".join(each[0].lower() + each[1:] for each in sentences)
        words = words.replace("your ", f"{self.your} ")
        if self.you == THEY.you:
            words = re.sub(r"\byou\b", "they", re.sub(r"(threaten|rob) you", r"\1 them", words))
        return f"{card} ({words})"

    def costs_points(self, dud: Card) -> str:
        return f"stealing {dud} would cost {self.you} {counted(-self.gain(dud), 'point')}."

    @property
    def a_card_must_go(self) -> str:
        return f"{self.you} are over the hand limit, so a card must go anyway."

    @property
    def still_needed(self) -> str:
        return f"for a heist {self.you} still need {some(self.missing)}"

    def prices(self, cards: Iterable[Card]) -> list[str]:
        """Of those that are not free to use."""
        return [f"{card} costs {counted(n, 'card')}" for card in cards if (n := self.price(card))]

    def for_price(self, card: Card) -> str:
        return f"for {counted(self.price(card), 'card')}" if self.price(card) else "at no cost"

    def odds(self, kinds: Sequence[Kind]) -> str:
        """As in "3 of the 40 unseen cards"."""
        matching, total = sum(self.unseen[kind] for kind in kinds), self.unseen.total()
        if 0 < matching < total:
            return f"{matching} of the {total} unseen cards"
        return "every unseen card" if matching else "no unseen card"

    def stoppers(self, danger: Kind) -> str:
        return f"{with_article(danger)} is stopped by {self.odds(beaten_by(danger))}"

    @property
    def score(self) -> str:
        """As in "you lead by 2 Treasures to 1"."""
        mine, theirs = self.me.points, self.rival.points
        total = score(mine, self.view.rules)
        if mine == theirs:
            has_scored = any(player.points for player in self.view.seats)
            return (
                f"{self.you} share the lead on {total}" if has_scored else "nobody has scored yet"
            )
        if mine > theirs:
            return f"{self.you} lead by {total} to {signed(theirs)}"
        return f"{self.you} trail by {score(theirs, self.view.rules)} to {signed(mine)}"
