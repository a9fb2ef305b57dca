"""The presets do what their names say, with `normal` bots."""

import pytest

from timebandits.lab import simulate

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("players", range(2, 7))]


def figures(preset, players, games):
    report = simulate(["published", preset], players=players, games=games, seed=2027)
    return [{key: each.value for key, each in rules.figures.items()} for rules in report.results]


def test_fair_gives_every_place_an_equal_share_and_halves_ties_decided_by_order(players):
    published, fair = figures("fair", players, 150_000)
    places = ["1st", "2nd", "3rd", "4th", "5th", "6th"][:players]
    assert [fair[f"wins.{place}"] for place in places] == pytest.approx(
        [1 / players] * players, abs=0.015
    )
    assert fair["decided.latest in turn order"] < published["decided.height"] / 2


def test_quick_is_half_as_long_and_decided_by_stealing_as_often(players):
    published, quick = figures("quick", players, 20_000)
    assert quick["length.turns"] / published["length.turns"] == pytest.approx(0.5, abs=0.03)
    assert quick["decided.treasures"] > published["decided.treasures"] - 0.01
