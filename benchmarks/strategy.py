"""What each claim of the strategy guide is worth, in the lab's arena.

    python -m benchmarks.strategy [CLAIM ...]

One player follows the claim wherever it applies, and the others do the opposite. All else is played
as `normal` plays it. The figure is that player's share of wins, less an equal share.
"""

import sys

from timebandits import Kind, make_bot
from timebandits.coach.reasons.facts import BLOWS, Facts
from timebandits.lab import arena
from timebandits.text.cards import HEIST_KINDS

SEED = 20_270_103
NORMAL = make_bot("normal")


def card(facts, *kinds):
    """The first card in hand of the first of these kinds that it holds."""
    return next((each.name for kind in kinds for each in facts.hand if each.kind is kind), None)


def holds_heist(facts):
    return facts.view.question == "travel" and not facts.missing


def shielded(facts):
    return facts.me.crew or facts.held[Kind.CHARACTER]


def can_wait_for_a_second(facts):
    has_randall = any(map(facts.steals_more, (*facts.me.crew, *facts.hand)))
    has_room = facts.over_limit <= bool(facts.held[Kind.CHARACTER])  # who is recruited
    lacks_one = facts.held[Kind.TREASURE] == 1 and facts.unseen[Kind.TREASURE]
    return has_randall and has_room and lacks_one


def discarding(facts):
    return facts.view.question == "discard" and facts.over_limit


def only_travel_answers(facts):
    view = facts.view
    if view.question != "defend" or view.danger.kind not in BLOWS:
        return False
    return [each.kind for each in facts.answers(view.danger.kind)] == [Kind.TRAVEL]


# Each claim gives the move that follows it and the move that defies it, where it applies.


def hold(facts):
    if holds_heist(facts) and facts.has_a_turn and not (shielded(facts) or facts.over_limit):
        return "pass", card(facts, Kind.TRAVEL)
    return None


def second(facts):
    if holds_heist(facts) and can_wait_for_a_second(facts) and facts.has_a_turn:
        return "pass", card(facts, Kind.TRAVEL)
    return None


def shield(facts):
    waits = can_wait_for_a_second(facts) or not facts.has_a_turn
    if holds_heist(facts) and shielded(facts) and not waits:
        return card(facts, Kind.TRAVEL), "pass"
    return None


def late(facts):
    if holds_heist(facts) and not facts.has_a_turn:
        return card(facts, Kind.TRAVEL), "pass"
    return None


def stay(facts):
    if facts.view.question == "travel" and facts.missing:
        return "pass", card(facts, Kind.TRAVEL)
    return None


def parts(facts):
    if discarding(facts):
        only = [kind for kind in HEIST_KINDS if facts.held[kind] == 1]
        return card(facts, Kind.ALLY, Kind.TALK, Kind.FOE), card(facts, *only)
    return None


def delays(facts):
    return (card(facts, Kind.FOE), card(facts, Kind.DELAY)) if discarding(facts) else None


def solutions(facts):
    if discarding(facts):
        return card(facts, Kind.ALLY, Kind.TALK), card(facts, Kind.SOLUTION)
    return None


def blow(facts):
    at_stake = not facts.missing and facts.held[Kind.TRAVEL] == 1 and facts.has_a_turn
    if at_stake and facts.me.crew and only_travel_answers(facts):
        return "pass", card(facts, Kind.TRAVEL)
    return None


def loot(facts):
    if only_travel_answers(facts) and facts.me.treasures and not facts.me.crew:
        return card(facts, Kind.TRAVEL), "pass"
    return None


def cheap(facts):
    view = facts.view
    if view.question == "defend" and view.danger.kind is Kind.FOE and facts.me.crew:
        return card(facts, Kind.ALLY, Kind.TALK), "pass"
    return None


def trapped(facts):
    view = facts.view
    if view.question == "defend" and view.danger.kind is Kind.DELAY and facts.has_a_turn:
        return card(facts, Kind.SOLUTION), "pass"
    return None


HEISTS = (second, shield, hold, late, stay)
CLAIMS = {
    claim.__name__: claim
    for claim in (*HEISTS, parts, delays, solutions, blow, loot, cheap, trapped)
}


class Player:
    def __init__(self, claim, follows):
        self.claim, self.follows = claim, follows
        self.__name__ = "follows" if follows else "defies"

    def choose(self, view):
        moves = len(view.legal_moves()) > 1 and self.claim(Facts(view))
        return moves[not self.follows] if moves and all(moves) else NORMAL.choose(view)


def worth(claim, players, games):
    """In points, with its 95% interval."""
    bots = [Player(claim, follows=True), Player(claim, follows=False)]
    standings = arena(bots, players=players, games=games, seed=SEED, jobs=1)
    share = next(each.share for each in standings.bots if each.name == "follows")
    return [round(100 * (each - 1 / players), 1) for each in share]


if __name__ == "__main__":
    for name in sys.argv[1:] or CLAIMS:
        figures = [worth(CLAIMS[name], players, 10_000) for players in (2, 4)]
        print(
            name, *(f"{value:+} ({low:+} to {high:+})" for value, low, high in figures), flush=True
        )
