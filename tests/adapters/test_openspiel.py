"""The OpenSpiel game."""

import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.observation import make_observation

import timebandits.adapters.openspiel  # noqa: F401
from tests.engine.stored import FIXTURES
from timebandits import Game, IllegalMove

HOUSE_RULES = str(FIXTURES / "house-rules.toml")
at_every_count = pytest.mark.parametrize("players", range(2, 7))


def load(players=2, **params):
    return pyspiel.load_game("python_time_bandits", {"players": players, **params})


def states(game, seed=1, share=1.0):
    """A share of the states of one random game, and the last."""
    state, rng = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        if rng.random() < share:
            yield state
        state.apply_action(rng.choice(state.legal_actions()))
    yield state


def told(state, player):
    return (
        state.information_state_string(player),
        state.observation_string(player),
        state.observation_tensor(player),
    )


@pytest.mark.slow
@at_every_count
@pytest.mark.parametrize("games", [1, pytest.param(3, marks=pytest.mark.release)])
def test_openspiels_own_test_passes_with_serialisation(players, games):
    pyspiel.random_sim_test(load(players), num_sims=games, serialize=True, verbose=False)


@pytest.mark.slow
def test_it_passes_under_house_rules():
    pyspiel.random_sim_test(load(3, rules=HOUSE_RULES), num_sims=2, serialize=True, verbose=False)


def test_the_number_of_players_is_a_parameter():
    assert pyspiel.load_game("python_time_bandits").num_players() == 2
    assert pyspiel.load_game("python_time_bandits(players=5)").num_players() == 5
    with pytest.raises(ValueError, match="2 to 6 players"):
        load(7)


@at_every_count
def test_chance_draws_the_heights_and_every_card_and_the_engine_plays_the_rest(players):
    *_, state = states(load(players))
    steps = [
        (step.player, state.action_to_string(step.player, step.action))
        for step in state.full_history()
    ]
    heights = [int(text[-1]) for _, text in steps[:players]]
    deck = [text.removeprefix("Draw ") for player, text in steps[players:] if player < 0]
    game = Game(deck=deck, height_order=heights)
    for player, text in steps:
        if player >= 0:
            assert player == game.to_move
            game.play(text)
    assert state.returns()[game.winner] == 1
    assert sum(state.returns()) == pytest.approx(0)


def test_each_card_not_yet_drawn_is_as_likely_as_the_next():
    state = load().new_initial_state()
    assert state.chance_outcomes() == [(83, 0.5), (84, 0.5)]
    for action in (84, 83, 5):
        state.apply_action(action)
    assert state.chance_outcomes() == [(card, 1 / 82) for card in range(83) if card != 5]


def test_nobody_learns_a_card_that_chance_gives_to_another_player():
    for state in states(load(3)):
        if state.is_chance_node() and state.game and len(state.legal_actions()) > 1:
            one, *_, other = map(
                state.child, state.legal_actions()[:: len(state.legal_actions()) - 1]
            )
            learnt = [told(one, player) != told(other, player) for player in range(3)]
            taker = state.game.drawn_by[83 - len(state.legal_actions())]
            assert learnt == [player == taker for player in range(3)]


def test_an_information_state_recalls_the_order_of_your_own_draws():
    def after(*cards):
        state = load().new_initial_state()
        for action in (83, 84, *cards, *range(10, 18)):
            state.apply_action(action)
        return state

    one, other = after(0, 1), after(1, 0)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.observation_string(0) == other.observation_string(0)


def test_a_public_observer_sees_no_hand():
    game = load()
    state = next(state for state in states(game) if not state.is_chance_node())
    for recall in (False, True):
        kind = pyspiel.IIGObservationType(
            perfect_recall=recall, public_info=True, private_info=pyspiel.PrivateInfoType.NONE
        )
        observer = make_observation(game, kind)
        assert observer.string_from(state, 0) == observer.string_from(state, 1)
        assert "Heights" in observer.string_from(state, 0)


@pytest.mark.parametrize("rules", ["published", HOUSE_RULES], ids=["published", "house"])
@at_every_count
def test_a_resampled_state_is_a_real_one_that_the_player_cannot_tell_apart(players, rules):
    game, sampler = load(players, rules=rules), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    changed = 0
    for state in states(game, share=0.1):
        if state.is_chance_node():
            with pytest.raises(ValueError, match="chance node"):
                state.resample_from_infostate(0, sampler)
            continue
        player = state.move_number() % players
        sample = state.resample_from_infostate(player, sampler)
        assert told(sample, player) == told(state, player)
        assert sample.legal_actions(player) == state.legal_actions(player)
        assert (sample.move_number(), sample.returns()) == (state.move_number(), state.returns())
        changed += str(sample) != str(state)
    assert changed > 3


def serialised(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


@pytest.mark.parametrize(
    "duplicate", [pyspiel.State.clone, serialised, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_is_the_same_state_and_goes_its_own_way(duplicate):
    for state in states(load(3), share=0.1):
        before, twin = (str(state), state.history(), told(state, 1)), duplicate(state)
        assert (str(twin), twin.history(), told(twin, 1)) == before
        while not twin.is_terminal():
            twin.apply_action(twin.legal_actions()[0])
        assert (str(state), state.history(), told(state, 1)) == before


@pytest.mark.slow
def test_a_pickled_game_and_state_open_in_another_process():
    game = load(4)
    state = next(state for state in states(game) if state.move_number() == 60)
    script = (
        "import pickle, sys; game, state = pickle.load(sys.stdin.buffer);"
        "print(game.new_initial_state().legal_actions(), state.child(state.legal_actions()[0]))"
    )
    shown = subprocess.check_output(
        [sys.executable, "-c", script], input=pickle.dumps((game, state))
    )
    child = state.child(state.legal_actions()[0])
    assert shown.decode().splitlines() == f"[83, 84, 85, 86] {child}".splitlines()


def test_an_illegal_action_raises_and_the_game_goes_on():
    for state in states(load(), share=0.2):
        before = str(state), state.history()
        for action in (-2, 999, next(n for n in range(87) if n not in state.legal_actions())):
            with pytest.raises(IllegalMove):
                state.apply_action(action)
        assert (str(state), state.history()) == before


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("simulations", [3, pytest.param(8, marks=pytest.mark.release)])
def test_ismcts_plays_it_unchanged(players, simulations):
    game, rng = load(players), np.random.RandomState(1)
    bot = ISMCTSBot(game, RandomRolloutEvaluator(1, rng), 2.0, simulations, random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        is_bots = state.current_player() == 0
        state.apply_action(bot.step(state) if is_bots else rng.choice(state.legal_actions()))
    assert max(state.returns()) == 1


def test_openspiels_learning_environment_takes_it():
    table = rl_environment.Environment(load(3))
    step = table.reset()
    while not step.last():
        player = step.observations["current_player"]
        assert len(step.observations["info_state"][player]) == 49 + 14 * 3
        step = table.step(step.observations["legal_actions"][player][:1])
    assert max(step.rewards) == 1


@pytest.mark.parametrize("name", ["draw=3.toml", "a,b (new).toml"])
def test_a_stored_state_carries_its_rules(tmp_path, name):
    file = tmp_path / name
    file.write_text('draw = 3\nremove = ["Time Holes"]')
    game = pyspiel.load_game("python_time_bandits", {"rules": str(file)})
    state = next(state for state in states(game) if state.move_number() == 40)
    pickled, text = pickle.dumps(state), pyspiel.serialize_game_and_state(game, state)
    file.write_text('remove = ["Kevin", "Ogres"]')
    for twin in (pickle.loads(pickled), pyspiel.deserialize_game_and_state(text)[1]):
        assert twin.get_game().rules == game.rules
        assert (str(twin), twin.legal_actions()) == (str(state), state.legal_actions())
