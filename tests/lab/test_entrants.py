import json
import re

import pytest

from timebandits import Game, make_bot
from timebandits.bots.entrants import DEFAULT_SEARCH, entrants
from timebandits.bots.levels import Level
from timebandits.engine.core.dice import bot_seed
from timebandits.lab import arena, simulate
from timebandits.terminal.seating import new_game

MINE = """\
import os, sys

class First:
    def choose(self, view):
        return str(view.legal_moves()[0]).upper()

def factory():
    return First()

ready_made = First()

class Chatty(First):
    def choose(self, view):
        print("hmm")
        return super().choose(view)

class Raises:
    def choose(self, view):
        return {}["plan"]

class Exits:
    def choose(self, view):
        sys.exit(3)

class Cheats:
    def choose(self, view):
        return "win"

class Forgets:
    def choose(self, view):
        pass

class Crashes:
    def choose(self, view):
        os._exit(0)

class Mute:
    pass

class Tires(First):
    games = 0

    def __init__(self):
        Tires.games += 1

    def choose(self, view):
        return "sleep" if Tires.games > 12 else super().choose(view)
"""


@pytest.fixture(autouse=True)
def mine(folder):
    (folder / "mine.py").write_text(MINE)


@pytest.mark.parametrize(
    ("typed", "options", "level"),
    [
        ("Easy", (5, None), Level("easy")),
        ("hard", (None, None), Level("hard", search=DEFAULT_SEARCH)),
        ("hard", (20, None), Level("hard", think_ms=20)),
        ("hard", (None, 7), Level("hard", search=7)),
        ("HARD@2.5 MS", (None, 7), Level("hard", think_ms=2.5)),
        ("hard@0", (20, None), Level("hard", search=0)),
        ("hard", (0, None), Level("hard", search=0)),
        ("hard@200", (20, None), Level("hard", search=200)),
    ],
)
def test_a_bots_own_budget_comes_before_the_runs(typed, options, level):
    assert entrants(typed, *options) == [level]
    assert entrants(level.name, None, None) == [level]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_class_a_factory_and_an_object_are_found_in_the_current_folder(command, jobs):
    bots = "mine:First ./mine.py:factory mine:ready_made mine:Chatty"
    result = command(f"arena {bots} --games 8 --jobs {jobs} --json")
    wins = {bot["name"]: bot["wins"] for bot in json.loads(result.stdout)["bots"]}
    assert wins == dict.fromkeys(bots.split(), 2)


def test_a_bot_can_be_in_any_file_and_files_of_one_name_are_different_bots(command, folder):
    for version, move in (("v1.0", "view.legal_moves()[0]"), ("v2-beta", "'win'")):
        (folder / version).mkdir()
        bot = f"class Bot:\n    def choose(self, view):\n        return {move}\n"
        (folder / version / "my-bot.py").write_text(bot)
    bots = [f"{folder}/v1.0/my-bot.py:Bot", f"../{folder.name}/v2-beta/my-bot.py:Bot"]
    result = command(f"arena {' '.join(bots)} --games 4 --jobs 1 --illegal-loses --save out --json")
    assert [bot["illegal"] for bot in json.loads(result.stdout)["bots"]] == [0, 4]
    assert command("replay --all out/2p-deal00001-game1.json").exit_code == 0


def test_a_bot_that_takes_a_seed_gets_one_that_does_not_give_the_deal_away():
    seeds = []

    class Seeded:
        def __init__(self, seed):
            seeds.append(seed)

        def choose(self, view):
            return view.legal_moves()[0]

    simulate(players=2, games=3, bots=Seeded, seed=1)
    assert seeds[1:] == [bot_seed(1, game, seat) >> 32 for game in range(3) for seat in range(2)]


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.release)])
@pytest.mark.parametrize(
    ("bot", "deed"),
    [
        ("mine:Raises", "raised KeyError: 'plan' (mine.py, line 19)"),
        ("mine:Exits", "exited with 3 (mine.py, line 23)"),
        ("mine:Cheats", "played the illegal move 'win'; it could play "),
        ("mine:Forgets", "played the illegal move 'None'"),
        ("mine:Mute", "cannot be loaded: it raised TypeError: Mute has no method choose(view)"),
        ("mine:Absent", "cannot be loaded: it raised AttributeError"),
        ("absent:Bot", "cannot be loaded: it raised ModuleNotFoundError"),
    ],
)
def test_a_bot_that_fails_is_reported_by_name_in_one_line(command, bot, deed, jobs):
    result = command(f"arena mine:First {bot} --games 8 --jobs {jobs}")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert f"bot {bot} {deed}" in result.stderr


def test_a_bot_that_fails_in_several_workers_is_reported_once(command):
    (line,) = command("arena mine:First mine:Raises --games 8 --jobs 2").stderr.splitlines()
    assert "bot mine:Raises raised KeyError: 'plan'" in line


@pytest.mark.parametrize(
    ("source", "deed"),
    [("def broken(:", "raised SyntaxError"), ("raise SystemExit('no')", "exited with 'no'")],
)
def test_a_module_that_cannot_be_imported_is_reported_by_name(command, folder, source, deed):
    (folder / "mine.py").write_text(source)
    assert f"bot mine:Bot cannot be loaded: it {deed}" in command("simulate --bots mine:Bot").stderr


def test_an_illegal_move_can_lose_the_game_and_not_end_the_run(command, folder):
    line = "arena mine:Cheats mine:Forgets random --games 9 --jobs 1 --illegal-loses"
    bots = json.loads(command(f"{line} --json --save kept").stdout)["bots"]
    assert [(bot["wins"], bot["illegal"]) for bot in bots] == [(9, 0), (0, 9), (0, 9)]
    assert not any(Game.from_record(it.read_bytes()).is_over for it in (folder / "kept").iterdir())
    assert "mine:Cheats lost 9 games by an illegal move" in command(line).stdout


def test_of_two_cheats_the_first_to_cheat_loses():
    bots = arena(["mine:Cheats", "mine:Forgets"], games=4, illegal_loses=True).bots
    assert [(bot.wins, bot.illegal) for bot in bots] == [(2, 2), (2, 2)]


def test_an_arena_that_a_bot_stops_prints_the_standings_so_far(command):
    result = command("arena mine:Tires random --games 40 --jobs 1")
    assert result.exit_code == 1 and "bot mine:Tires played the illegal move" in result.stderr
    assert re.search(r"\d+ games of 2 players.*mine:Tires", result.stdout, re.DOTALL)


@pytest.mark.parametrize("name", ["EASY", "hard@0", "hard@2", "hard@1ms", "mine:First"])
def test_the_library_and_the_table_take_the_names_that_the_arena_takes(command, name):
    game = Game(2, 1)
    game.play(make_bot(name, 1).choose(game.view(game.to_move)))
    assert new_game(2, [], [name], [], 1, game.rules).participants[1].bot.lower() == name.lower()


def test_a_bot_that_ends_its_worker_is_reported_by_name(command):
    result = command("arena mine:Crashes --games 8 --jobs 2")
    assert result.stderr == "Error: bot mine:Crashes ended the process that ran it\n"
