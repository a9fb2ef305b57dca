import time
from collections import Counter
from dataclasses import replace

import pytest

from timebandits import Rules
from timebandits.lab import arena


class Spy:
    """Notes where it sat and what it was dealt, game by game."""

    def __init__(self):
        self.seen = []

    def choose(self, view):
        if not any(event.seat == view.seat for event in view.history):
            self.seen.append((view.seat, view.hand))
        return view.legal_moves()[-1]


def results(standings):
    return [replace(bot, think_ms=None) for bot in standings.bots]


def test_each_bot_plays_each_deal_from_every_seat():
    spies = [Spy(), Spy(), Spy()]
    standings = arena(spies, games=10, seed=1)
    assert (standings.games, standings.deals) == (12, 4)
    assert Counter(seat for seat, _ in spies[0].seen) == {0: 4, 1: 4, 2: 4}
    assert Counter(spies[0].seen) == Counter(spies[1].seen) == Counter(spies[2].seen)
    assert len(set(spies[0].seen)) == 12


def test_each_bot_has_each_other_on_its_left_equally_often():
    spies = [Spy() for _ in range(4)]
    arena(spies, games=24, seed=1)
    seats = [[seat for seat, _ in spy.seen] for spy in spies]
    for other in seats[1:]:
        gaps = Counter((b - a) % 4 for a, b in zip(seats[0], other, strict=True))
        assert gaps == {1: 8, 2: 8, 3: 8}


def test_luck_cancels_exactly_between_equal_bots():
    first, second = arena(["easy", "easy"], games=200, seed=1).bots
    assert (first.name, second.name, first.wins, second.wins) == ("easy", "easy 2", 100, 100)
    assert not first.lead.beyond_noise


def test_the_better_bot_comes_first_and_leads_beyond_noise():
    best, worst = arena(["random", "normal"], games=200, seed=1).bots
    assert (best.name, worst.name, worst.lead) == ("normal", "random", None)
    assert best.lead.beyond_noise
    assert best.lead.estimate.value == pytest.approx(best.share.value - worst.share.value)
    assert best.share.low > 0.5 > worst.share.high


def test_a_lone_bot_plays_normal_which_fills_the_spare_seats():
    standings = arena("random", players=4, games=40, seed=1)
    assert [(bot.name, bot.seats, bot.played) for bot in standings.bots] == [
        ("normal", 3, 120),
        ("random", 1, 40),
    ]
    assert sum(bot.wins for bot in standings.bots) == 40


def test_with_more_bots_than_seats_each_meets_every_other():
    standings = arena(["easy", "random", "normal"], players=2, games=60, seed=1)
    assert [bot.played for bot in standings.bots] == [40, 40, 40]
    assert sum(bot.wins for bot in standings.bots) == 60


def test_house_rules_are_in_force():
    spy = Spy()
    arena([spy, "easy"], games=2, rules=Rules(deal=9, draw=1), seed=1)
    assert sorted(len(hand) for _, hand in spy.seen) == [9, 10]


@pytest.mark.slow
def test_a_seed_gives_one_result_for_any_jobs():
    bots = ["easy", "normal", "random"]
    alone, shared = (arena(bots, players=4, games=1600, seed=1, jobs=jobs) for jobs in (1, 3))
    assert results(alone) == results(shared)


class Ponderer:
    def choose(self, view):
        moves = view.legal_moves()
        if len({move.action for move in moves}) > 1:
            until = time.thread_time() + 0.002
            while time.thread_time() < until:
                pass
        return moves[0]


def test_thinking_time_is_averaged_over_real_decisions():
    thinking = {bot.name: bot.think_ms for bot in arena([Ponderer, "easy"], games=2, seed=1).bots}
    assert thinking["easy"] < 2 <= thinking["Ponderer"]
