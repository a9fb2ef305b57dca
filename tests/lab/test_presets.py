"""The presets do what their names say, with `normal` bots."""

import pytest

from timebandits.engine import PRESETS
from timebandits.lab import simulate

SAMPLES = [(2, 0.2), (4, 0.2)]  # players, and the share of the games that is played
SAMPLES += [pytest.param(players, 1, marks=pytest.mark.release) for players in range(2, 7)]
pytestmark = [pytest.mark.slow, pytest.mark.parametrize(("players", "share"), SAMPLES)]


def figures(preset, players, games):
    report = simulate(["published", preset], players=players, games=round(games), seed=2027)
    return [{key: each.value for key, each in rules.figures.items()} for rules in report.results]


def test_fair_gives_every_place_an_equal_share_and_halves_ties_decided_by_order(players, share):
    published, fair = figures("fair", players, 150_000 * share)
    places = ["1st", "2nd", "3rd", "4th", "5th", "6th"][:players]
    assert [fair[f"wins.{place}"] for place in places] == pytest.approx(
        [1 / players] * players, abs=0.015
    )
    assert fair["decided.latest in turn order"] < published["decided.height"] / 2


def test_quick_is_half_as_long_and_decided_by_stealing_as_often(players, share):
    published, quick = figures("quick", players, 20_000 * share)
    assert quick["length.turns"] / published["length.turns"] == pytest.approx(0.5, abs=0.03)
    assert quick["decided.treasures"] > published["decided.treasures"] - 0.01


def test_legends_is_lively_level_and_short_and_no_new_card_outshines_kevin(players, share):
    published, legends = figures("legends", players, 40_000 * share)
    assert legends["fun.idle"] <= 0.2
    assert legends["wins.gap"] <= 0.02
    assert legends["fun.nothing"] <= (0.03 if players <= 4 else 0.1)
    assert legends["fun.tie_breaks"] <= 0.2
    assert legends["fun.skill"] >= max(published["fun.skill"], 0.5 if players == 4 else 0)
    new = [key for key in legends.keys() - published.keys() if key.startswith("worth.")]
    assert len(new) == 11  # eight abilities and three values
    for key in (*new, "worth.Travel", "worth.Location", "worth.Treasure"):
        assert legends[key] <= published["worth.Kevin"]
    rules = PRESETS["legends"]
    assert (len(rules.cards) - sum(rules.hand_sizes(players))) / rules.draw <= 32  # turns, at most
