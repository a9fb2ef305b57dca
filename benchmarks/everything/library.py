"""What a program calls: the library and the adapters."""

import json
import subprocess
import sys
from functools import partial
from random import Random

import gymnasium
import pyspiel

from benchmarks.environments import aec_game
from benchmarks.everything.trial import longest_rules, photograph
from timebandits import Rules, lab, load_rules, make_bot
from timebandits.adapters import gymnasium as registering  # noqa: F401
from timebandits.adapters.batch import Batch
from timebandits.adapters.openspiel import GAME_TYPE
from timebandits.adapters.pettingzoo import env
from timebandits.coach import hint, review
from timebandits.engine.record import Participant, Record, read_record, write_record
from timebandits.engine.rules.data import rules_to_data
from timebandits.expansions.card_list import card_list
from timebandits.expansions.writing import write_expansion
from timebandits.printing.pdf import deck_pdf

SIMULATED_GAMES = 100_000
ARENA_GAMES = 10_000
SWEPT_GAMES = 10_000
BATCH_GAMES = 1024
NEW_CARDS = 10


def record_of(trial, game):
    return Record(game, (Participant("Ada"), *(Participant(*bot) for bot in trial.bots)))


def rule_source(trial):
    """The rules as `--rules` takes them."""
    if not trial.large:
        return trial.rules.name
    cards = "".join(
        "[[add]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in card.items())
        for card in rules_to_data(trial.rules)["add"]
    )
    file = trial.folder.with_name("longest.toml")
    file.write_text(f"draw = {trial.rules.draw}\n{cards}", "utf-8")
    return str(file)


def card_list_file(trial, pictured=True):
    """The published deck and a designer's cards, each with a photograph of its own."""
    cards = longest_rules().add[: trial.scaled(NEW_CARDS)]
    rules, file = Rules("mine", add=cards), trial.folder.with_name("mine.csv")
    art = {card.name: f"{card.name}.jpg" for card in cards if pictured}
    for number, path in enumerate(art.values()):
        file.with_name(path).write_bytes(photograph(1600, number))
    file.write_bytes(card_list(rules.cards, rules, art))
    return file, f"{len(cards)} new cards"


def packed_file(trial):
    listed, size = card_list_file(trial)
    file = listed.with_suffix(".bandits")
    file.write_bytes(write_expansion(load_rules(listed)))
    return file, size


def opening(designed, trial):
    file, size = designed(trial)
    with trial.timed():
        load_rules(file)
    return size


EXPANSIONS = {
    "a card list": partial(card_list_file, pictured=False),
    "a card list with photographs": card_list_file,
    "a packed expansion": packed_file,
}


def importing(trial):
    if trial.large:
        return None
    with trial.timed():
        subprocess.run([sys.executable, "-c", "from timebandits import Game; Game(3)"], check=True)
    return "one game dealt"


def move(trial):
    start, moves, games = trial.finished.rewound(0), trial.finished.moves, 200
    trial.repeats = games * len(moves)
    with trial.timed():
        for _ in range(games):
            game = start.copy()
            for each in moves:
                game.legal_moves()
                game.play(each)
    return trial.length


def with_late_view(use, trial):
    view = trial.late.view(0)
    with trial.timed():
        use(view)
    return trial.length


def resume(trial):
    saved = write_record(record_of(trial, trial.late))
    with trial.timed():
        read_record(saved).game.view(0)
    return trial.length


def replay(trial):
    game = trial.finished
    with trial.timed():
        for moves in range(len(game.moves) + 1):
            game.rewound(moves).view(None)
    return trial.length


def reviewing(trial):
    game = trial.finished
    with trial.timed():
        review(game, 0)
    return trial.length


def printing(trial):
    rules = trial.rules
    with trial.timed():
        deck_pdf(rules)
    return trial.deck


def playing_many(play, usual, trial):
    games = trial.scaled(usual)
    with trial.timed():
        play(games=games, seed=trial.seed, jobs=1)
    return f"{games:,} games"


def batch_step(trial):
    batch = Batch(trial.scaled(BATCH_GAMES), trial.players, trial.seed, trial.rules)
    batch.reset()
    trial.repeats = 300 * batch.games
    with trial.timed():
        for _ in range(300):
            batch.step(batch.sample())
    return f"{batch.games:,} games of {trial.deck}"


def gymnasium_step(trial):
    table = gymnasium.make("TimeBandits-v0", players=trial.players, rules=trial.rules)
    _, info = table.reset(seed=trial.seed)
    trial.repeats = 5000
    with trial.timed():
        for _ in range(trial.repeats):
            *_, over, _, info = table.step(info["action_mask"].argmax())
            if over:
                _, info = table.reset()
    return trial.deck


def pettingzoo_step(trial):
    table = env(trial.players, trial.rules)
    table.reset(seed=trial.seed)
    with trial.timed():
        trial.repeats = sum(aec_game(table) for _ in range(20))
    return trial.deck


def openspiel_step(trial):
    settings = {"players": trial.players, "rules": rule_source(trial)}
    spiel, dice = pyspiel.load_game(GAME_TYPE.short_name, settings), Random(trial.seed)
    trial.repeats = 0
    with trial.timed():
        for _ in range(5):
            state = spiel.new_initial_state()
            while not state.is_terminal():
                if not state.is_chance_node():
                    state.observation_tensor()
                state.apply_action(dice.choice(state.legal_actions()))
                trial.repeats += 1
    return trial.deck


def hard_move(view):
    make_bot("hard", 1).choose(view)


TIMINGS = {
    ("Import", "library"): importing,
    ("Move", "library"): move,
    ("Move by `hard`", "library"): partial(with_late_view, hard_move),
    ("Hint", "library"): partial(with_late_view, hint),
    ("Resume", "library"): resume,
    ("Replay", "library"): replay,
    ("Review", "library"): reviewing,
    ("Print", "library"): printing,
    ("Simulate", "library"): partial(playing_many, lab.simulate, SIMULATED_GAMES),
    ("Arena", "library"): partial(
        playing_many, partial(lab.arena, ["normal", "easy"]), ARENA_GAMES
    ),
    ("Step", "`Batch`"): batch_step,
    ("Step", "Gymnasium"): gymnasium_step,
    ("Step", "PettingZoo"): pettingzoo_step,
    ("Step", "OpenSpiel"): openspiel_step,
} | {(f"Open {what}", "library"): partial(opening, made) for what, made in EXPANSIONS.items()}
