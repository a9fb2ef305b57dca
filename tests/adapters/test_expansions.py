"""Both frameworks under invented cards."""

import pyspiel
import pytest
from pettingzoo.test import api_test

from tests.adapters.test_openspiel import load, states, told
from tests.engine.expansions import RAIDERS, RAIDERS_FILE, random_expansion
from tests.engine.test_effects import among_the_rich
from timebandits.adapters.encoding import fields, observation
from timebandits.adapters.pettingzoo import env


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", [RAIDERS, random_expansion(1)], ids=lambda rules: rules.name)
def test_pettingzoos_own_test_passes(rules):
    api_test(env(players=3, rules=rules), num_cycles=200)


@pytest.mark.slow
def test_openspiels_own_test_passes():
    game = load(3, rules=str(RAIDERS_FILE))
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_two_copies_are_one_outcome_of_twice_the_chance():
    state = load(2, rules=str(RAIDERS_FILE)).new_initial_state()
    for _ in range(2):
        state.apply_action(state.legal_actions()[0])
    chances = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    assert (chances["Draw Crown Jewels"], chances["Draw Pansy"]) == (2 / 88, 1 / 88)


def test_a_resampled_state_looks_the_same():
    for state in states(load(3, rules=str(RAIDERS_FILE)), share=0.05):
        if not state.is_chance_node():
            assert told(state.resample_from_infostate(0, lambda: 0.5), 0) == told(state, 0)


def test_inventions_are_observed_after_the_published_fields():
    view = among_the_rich({"rob": 1}).play("use Pansy").view
    row, places = observation(view, view.packed_hand), fields(4, view.rules)
    assert fields(4).items() <= places.items()
    seen = {name: row[place].tolist() for name, place in places.items()}
    assert (seen["invented_question"], seen["seat_1_points"]) == ([1, 0], [4])
    assert (seen["seat_0_invented"], seen["seat_1_invented"]) == ([1, 0], [0, 1])
