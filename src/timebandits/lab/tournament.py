"""The arena: bots against each other, each deal played once from every seat."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations, permutations
from pathlib import Path
from time import thread_time_ns
from typing import Any, Final

import numpy as np

from timebandits.adapters.encoding import RuleSource
from timebandits.balance.estimates import Change, Estimate, Tally
from timebandits.balance.games import CONDUCT, Referee, play
from timebandits.bots.entrants import Entrant, entrants, plays_in_bulk
from timebandits.bots.levels import Level
from timebandits.engine import Game, Rules
from timebandits.engine.core.dice import Dice
from timebandits.engine.deal import checked_rules, whole_number
from timebandits.engine.record import Participant, Record, write_record
from timebandits.engine.rules.ruleset import PLAYER_COUNTS
from timebandits.errors import UserError
from timebandits.files import explaining
from timebandits.lab.ratings import ratings
from timebandits.lab.running import (
    MOST_GAMES,
    Interrupted,
    OnProgress,
    Totals,
    checked_count,
    chosen_seed,
    run,
)
from timebandits.text.names import distinct_name

MOST_BOTS: Final = 8
MOST_RECORDS: Final = 100_000
# Bots that can play in bulk, where no decision can be timed, are timed on the first deals alone.
_TIMED_DEALS: Final = 30

Seating = tuple[int, ...]  # the bot in each place


@dataclass(frozen=True)
class Standing:
    name: str
    seats: int  # that it fills at a table
    wins: int
    played: int  # games, counted once for each of its seats
    share: Estimate  # wins / played
    lead: Change | None  # over the next bot in the standings
    think_ms: float | None  # CPU time for each real decision; None if it had none
    rating: Estimate  # on the Elo scale
    # By name: of the games that it or that rival won at one table, its share, seat for seat.
    against: dict[str, float | None]
    illegal: int  # games that it lost by an illegal move


@dataclass(frozen=True)
class Standings:
    games: int
    deals: int
    players: int
    rules: Rules
    seed: int
    seconds: float
    interrupted: bool
    bots: list[Standing]  # best first


def arena(
    bots: object,
    *,
    players: int | None = None,
    games: int = 2000,
    rules: RuleSource = "published",
    seed: int | None = None,
    think_ms: float | None = None,
    search: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
    save: str | os.PathLike[str] | None = None,
    illegal_loses: bool = False,
) -> Standings:
    """Play at least `games` games, in whole deals. The other arguments are as for `simulate`.

    A lone bot plays `normal`. The last bot fills any spare seats; with more bots than seats,
    every choice of them plays each deal. `save` is a folder to keep a record of each game in.
    An illegal move raises BotError or, with `illegal_loses`, loses that game.
    """
    rules = checked_rules(rules)
    field = entrants(bots, think_ms, search)
    checked_count("the number of bots", len(field), MOST_BOTS)
    if len(field) == 1:
        field.append(Level("normal"))
    if players is None:
        players = min(len(field), PLAYER_COUNTS[-1])
    players = whole_number("the number of players", players)
    rules.hand_sizes(players)
    seed = chosen_seed(seed)
    seatings = schedule(len(field), players, seed)[0]
    deals = -(-checked_count("the number of games", games, MOST_GAMES) // len(seatings))

    keep = None if save is None else _record_keeper(Path(save), games)
    work = partial(_tally, rules, field, players, seed, keep is not None, illegal_loses)

    def standings(totals: Totals) -> Standings:
        done, (tally,), seconds, interrupted = totals
        ranked = _ranked(tally, field, seatings)
        return Standings(
            done * len(seatings), done, players, rules, seed, seconds, interrupted, ranked
        )

    outcome = standings(
        run(work, deals, field, jobs, executor, progress, keep=keep, so_far=standings)
    )
    if outcome.interrupted:
        raise Interrupted(outcome)
    return outcome


@lru_cache(maxsize=8)
def schedule(bots: int, players: int, seed: int) -> list[list[Seating]]:
    """The seatings of each deal, repeating.

    Turning the table evens out places and hands, but not who threatens whom. So successive deals
    go through every way of sitting behind the first bot.
    """
    tables = list(combinations([*range(bots), *[bots - 1] * (players - bots)], players))
    orders = [(0, *rest) for rest in permutations(range(1, players))]
    different = dict.fromkeys(
        tuple(
            tuple(table[chair] for chair in order[turned:] + order[:turned])
            for table in tables
            for turned in range(players)
        )
        for order in orders
    )
    rounds = list(different)
    return [list(rounds[index]) for index in Dice(seed).order(len(rounds))]


def _tally(
    rules: Rules,
    field: Sequence[Entrant],
    players: int,
    seed: int,
    saving: bool,
    illegal_loses: bool,
    deals: range,
) -> list[Any]:
    """A bot's first measure is its wins; the others, its wins at a table with each bot."""
    records: dict[str, bytes] = {}
    rounds = schedule(len(field), players, seed)
    names = _names(field)
    wins = np.zeros((len(field), 1 + len(field), len(deals)), np.int64)
    conduct = np.zeros((len(field), len(CONDUCT)), np.int64)
    timed = saving or deals.start < _TIMED_DEALS or not all(map(plays_in_bulk, field))
    for offset, first in enumerate(deals[: len(rounds)]):
        alike = deals[offset :: len(rounds)]
        positions = np.arange(offset, len(deals), len(rounds))
        for turn, seating in enumerate(rounds[first % len(rounds)], 1):
            seated = [field[bot] for bot in seating]
            if timed:
                referee = Referee(rules, seated, seed, thread_time_ns, illegal_loses, saving)
                games = referee.play(alike)
                for deal, game in zip(alike, referee.kept, strict=False):
                    name = f"{players}p-deal{deal + 1:05}-game{turn}.json"
                    records[name] = _record_of(game, [names[bot] for bot in seating], seated)
                np.add.at(conduct, list(seating), referee.conduct)
            else:
                games = play(rules, seated, seed, alike)
            winners = np.array(seating)[games["winner"]]
            for measure in {0, *(1 + bot for bot in seating)}:
                wins[winners, measure, positions] += 1
    return [Tally.of(wins, conduct), *[records] * saving]


def _names(field: Sequence[Entrant]) -> list[str]:
    names: list[str] = []
    for entrant in field:
        names.append(distinct_name(entrant.name, names))
    return names


def _ranked(tally: Tally, field: Sequence[Entrant], seatings: list[Seating]) -> list[Standing]:
    names, rated = _names(field), ratings(tally, seatings)
    seats = [max(seating.count(bot) for seating in seatings) for bot in range(len(field))]

    def against(bot: int, rival: int) -> float | None:
        won = int(tally.sums[bot, 1 + rival]) / seats[bot]
        lost = int(tally.sums[rival, 1 + bot]) / seats[rival]
        return won / (won + lost) if won + lost else None

    sat = Counter(bot for seating in seatings for bot in seating)
    shares = [tally.share(bot, 0, sat[bot]) for bot in range(len(field))]
    order = sorted(range(len(field)), key=lambda bot: -shares[bot].value)
    # Any two bots might have come out as neighbours, so every pair counts as a comparison.
    pairs = len(field) * (len(field) - 1) // 2

    def standing(bot: int, below: int | None) -> Standing:
        nanoseconds, choices, illegal = tally.totals[bot].tolist()
        return Standing(
            name=names[bot],
            seats=seats[bot],
            wins=int(tally.sums[bot, 0]),
            played=sat[bot] * tally.deals,
            share=shares[bot],
            lead=None
            if below is None
            else tally.change((below, bot), 0, (sat[below], sat[bot]), pairs),
            think_ms=nanoseconds / choices / 1e6 if choices else None,
            rating=rated[bot],
            against={names[rival]: against(bot, rival) for rival in order if rival != bot},
            illegal=illegal,
        )

    return [*map(standing, order, [*order[1:], None])]


def _record_of(game: Game, names: Sequence[str], seated: Sequence[Entrant]) -> bytes:
    return write_record(Record(game, tuple(map(Participant, names, map(_bot, seated)))))


def _bot(entrant: Entrant) -> str:
    """As `play --bots` would name it."""
    if isinstance(entrant, Level):
        return entrant.level
    return entrant.name if ":" in entrant.name else f"__main__:{entrant.name}"


def _record_keeper(folder: Path, games: int) -> Callable[[dict[str, bytes]], None]:
    """No file is ever replaced."""
    if games > MOST_RECORDS:
        raise UserError(f"at most {MOST_RECORDS:,} games can be saved, not {games:,}")
    with explaining("write", folder):
        folder.mkdir(parents=True, exist_ok=True)

    def keep(records: dict[str, bytes]) -> None:
        for name, record in records.items():
            with explaining("write", folder / name), (folder / name).open("xb") as file:
                file.write(record)

    return keep
