"""Sets out a position through the public API, so that a test reads like its rule."""

from collections import Counter
from itertools import chain

from timebandits import Game, Kind, Question, Rules
from timebandits.engine import PUBLISHED

FOE, GOD, DELAY = "Ogres", "Supreme Being", "Stone Maze"
DREAMER = "Quixotic Dreamer"
HEIST = "Time Holes, The Titanic, Fine Wine"
STEAL_WINE = "Time Holes, The Titanic, pass, Fine Wine"
ONE_OF_EACH = {
    Kind.CHARACTER: "Unnamed Dwarf",
    Kind.TRAVEL: "Mad Scheme",
    Kind.LOCATION: "Modern London",
    Kind.TREASURE: "Gold Bullion",
    Kind.FOE: "Minotaur",
    Kind.GOD: "The Creator",
    Kind.DELAY: "Lost at Sea",
    Kind.ALLY: "Tank",
    Kind.TALK: "Con Artist",
    Kind.SOLUTION: "Wit",
}
# Spare cards come in this order of kinds, so that those dealt early seldom give a hand a move.
_SPARE_KINDS = [Kind.TALK, Kind.ALLY, Kind.GOD, Kind.FOE, Kind.DELAY, Kind.SOLUTION, *Kind]


def split(text):
    return text.split(", ") if text else []


def names(cards):
    return {str(card) for card in cards}


class Scene:
    """A game in which each seat starts with the cards named, and spare ones to make up its hand.

    The first player's hand includes their first draw. `then` is drawn next, and `last` lies at
    the bottom of the deck.
    """

    def __init__(self, *hands, then="", last="", players=2, heights=None, rules=PUBLISHED):
        heights = heights or list(range(max(players, len(hands))))
        players, first = len(heights), heights[0]
        held = [split(hand) for hand in hands] + [[] for _ in range(players - len(hands))]
        self.named = {*split(then), *split(last)}.union(*held)
        by_kind = sorted(rules.cards, key=lambda card: _SPARE_KINDS.index(card.kind))
        placed = Counter([*split(then), *split(last), *chain(*held)])
        spares = (Counter(card.name for card in by_kind) - placed).elements()
        shares = [((first + at) % players, n) for at, n in enumerate(rules.hand_sizes(players))]
        deck = [
            held[seat].pop(0) if held[seat] else next(spares)
            for seat, cards in [*shares, (first, rules.draw)]
            for _ in range(cards)
        ]
        assert not any(held), f"no room in hand for {held}"
        deck += [*split(then), *spares, *split(last)]
        self.game = Game(deck=deck, height_order=heights, rules=rules)

    def play(self, moves):
        for move in split(moves):
            self.game.play(move)
        return self

    def until(self, seat, question):
        """Play quietly, at least one move, up to a question."""
        self._play_quietly()
        while self.asked != (seat, question):
            self._play_quietly()
        return self

    def next_turn(self, seat):
        return self.until(seat, "travel")

    def threaten(self, danger):
        """Play quietly to the next Danger Phase in which the holder of this card can play it."""
        while not (self.game.question is Question.THREATEN and danger in self.legal):
            self._play_quietly()
        return self.play(danger)

    def pay(self):
        """Pay what is owed, with spare cards if there are any."""
        while self.game.question is Question.PAY:
            self._play_quietly()
        return self

    def until_deck_holds(self, cards):
        while self.view.deck_size > cards:
            self._play_quietly()
        return self

    def finish(self):
        while not self.game.is_over:
            self._play_quietly()
        return self

    def _play_quietly(self):
        """Pass; failing that, part with a spare card."""
        moves = [move.text for move in self.game.legal_moves() if not move.is_use]
        assert moves, "the game ended first"
        self.game.play(min(moves, key=lambda move: (move != "pass", move in self.named)))

    @property
    def asked(self):
        return self.game.to_move, self.game.question

    @property
    def legal(self):
        return names(self.game.legal_moves())

    @property
    def view(self):
        """That of the seat being asked."""
        return self.game.view(self.game.to_move)

    @property
    def discards(self):
        return [card.name for card in self.view.discards]

    def player(self, seat):
        return self.view.player(seat)

    def hand(self, seat):
        return names(self.game.hand(seat))


def crewed(crew, hand="", threats="", **options):
    """Seat 0 at the start of a turn, having recruited this crew in the turns before."""
    scene = Scene(", ".join(split(crew) + split(hand)), threats, **options)
    for character in split(crew):
        scene.play(f"pass, {character}").next_turn(0)
    return scene


def holding_every_kind(extra="", threats=""):
    """Seat 0 holds ONE_OF_EACH and `extra`, and nothing else. That takes a larger deal."""
    hand = [*ONE_OF_EACH.values(), *split(extra)]
    rules = Rules(deal=[len(hand) - 2, 4], hand_limit=len(hand))
    return Scene(", ".join(hand), threats, rules=rules)
