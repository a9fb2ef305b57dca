"""What a person types."""

from functools import partial

from benchmarks.everything.library import (
    ARENA_GAMES,
    EXPANSIONS,
    SIMULATED_GAMES,
    SWEPT_GAMES,
    card_list_file,
    packed_file,
    record_of,
    rule_source,
)
from tests.terminal.driving import Terminal, save

SAVED_GAMES = 20
SWEEP = ["sweep", "--vary", "draw=2,3,4", "--vary", "hand_limit=5,6,7", "--report"]


def run(trial, *words):
    """Up to the command's first prompt, or else to its end."""
    screen = Terminal(*words)
    trial.cleanup.callback(screen.child.close, force=True)
    assert screen.wait() or screen.child.wait() == 0, screen.visible
    return screen


def time_command(trial, *words):
    with trial.timed():
        run(trial, *words)


def saved(trial, game, name="game"):
    return save(trial.folder / "games" / f"{name}.json", game, record_of(trial, game).participants)


def usage(trial):
    if trial.large:
        return None
    time_command(trial, "--help")
    return "every command"


def first_prompt(trial):
    options = ("--players", trial.players, "--seed", trial.seed, "--rules", rule_source(trial))
    time_command(trial, "play", *options)
    return trial.deck


def move(trial):
    file = saved(trial, trial.late)
    screen = run(trial, "play", "--resume", file)
    with trial.timed():
        screen.play_out()
    trial.count_moves_since_late(file.read_bytes())
    return trial.length


def hint(trial):
    screen = run(trial, "play", "--resume", saved(trial, trial.late))
    with trial.timed():
        assert screen.type("hint")
    return trial.length


def resume(trial):
    """The unfinished game is the oldest, so every other one is opened on the way to it."""
    saved(trial, trial.late)
    games = trial.scaled(SAVED_GAMES)
    for number in range(1, games):
        saved(trial, trial.finished, f"later-{number}")
    time_command(trial, "play", "--resume")
    return f"{games} saves of {trial.length}"


def afterwards(words, trial):
    time_command(trial, *words, saved(trial, trial.finished))
    return trial.length


def writing(words, name, trial):
    """The site's bytecode is cached after a first build, so that one takes longer."""
    output = trial.folder.with_name(name)
    time_command(trial, *words, "--output", output, "--rules", rule_source(trial))
    return trial.deck


def designing(designed, words, name, trial):
    file, size = designed(trial)
    output = ["--output", trial.folder.with_name(name)] if name else []
    time_command(trial, *words, *output, "--rules", file)
    return size


def playing_many(words, usual, trial):
    games = trial.scaled(usual)
    time_command(trial, *words, "--games", games, "--seed", trial.seed)
    return f"{games:,} games"


def keeping(words, name, usual, trial):
    return playing_many([*words, trial.folder.with_name(name)], usual, trial)


TIMINGS = {
    ("`--help`", "terminal"): usage,
    ("First prompt", "terminal"): first_prompt,
    ("Move", "terminal"): move,
    ("Hint", "terminal"): hint,
    ("Resume", "terminal"): resume,
    ("Replay", "terminal"): partial(afterwards, ["replay", "--all"]),
    ("Review", "terminal"): partial(afterwards, ["review"]),
    ("Print", "terminal"): partial(writing, ["print"], "deck.pdf"),
    ("Export for a shop", "terminal"): partial(writing, ["export"], "order"),
    ("Export sheets", "terminal"): partial(writing, ["export", "--format", "sheets"], "sheets"),
    ("Export a card list", "terminal"): partial(writing, ["export", "--format", "csv"], "list"),
    ("Pack photographs", "terminal"): partial(designing, card_list_file, ["pack"], "it.bandits"),
    ("Print photographs", "terminal"): partial(designing, packed_file, ["print"], "deck.pdf"),
    ("Build the site", "terminal"): partial(writing, ["site"], "site"),
    ("Simulate with a page", "terminal"): partial(
        keeping, ["simulate", "--report"], "report.html", SIMULATED_GAMES
    ),
    ("Dataset", "terminal"): partial(keeping, ["simulate", "--dataset"], "games.parquet", 2000),
    ("Sweep of 9 with a page", "terminal"): partial(keeping, SWEEP, "sweep.html", SWEPT_GAMES),
    ("Arena, saving", "terminal"): partial(keeping, ["arena", "normal", "--save"], "kept", 200),
    ("Arena", "terminal"): partial(playing_many, ["arena", "normal", "easy"], ARENA_GAMES),
} | {
    (f"Open {what}", "terminal"): partial(designing, made, ["cards", "Kevin"], None)
    for what, made in EXPANSIONS.items()
}
