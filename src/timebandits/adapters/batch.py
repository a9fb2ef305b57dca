"""Many games at once, as NumPy arrays. docs/research.md is the guide."""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timebandits.adapters.encoding import RuleSource, action_names, copied, numbers_for, rewards
from timebandits.adapters.many_games import WAIT, ManyGames, Seating
from timebandits.bots import POLICIES
from timebandits.bots.entrants import plays_in_bulk
from timebandits.bots.levels import INSTINCT, Level, read_level
from timebandits.bots.neural.network import instinct
from timebandits.bots.own import is_own
from timebandits.bots.policy import Policy
from timebandits.engine import IllegalMove
from timebandits.engine.core.dice import Dice, nth_seed, seed_bits
from timebandits.engine.deal import whole_number

LARGEST_BATCH: Final = 1 << 20

Opponent = str | Policy | None  # None is a seat that the caller plays
Opponents = Opponent | Sequence[Opponent]


class Step(NamedTuple):
    """A row for each game. `reward` and `done` tell of the game that has just ended there."""

    observation: NDArray[np.uint8]
    mask: NDArray[np.bool_]
    seat: NDArray[np.int64]
    reward: NDArray[np.float32]
    done: NDArray[np.bool_]


class Batch:
    """The caller plays seat 0, and every other seat that `opponents` does not fill.

    `opponents` is one for all, or one for each seat from 1; or a function that gives either, asked
    before each deal. `clues` adds what `hard` reads from the history to each observation.
    """

    def __init__(
        self,
        games: int = 1024,
        players: int = 2,
        seed: int | None = None,
        rules: RuleSource = None,
        *,
        opponents: Opponents | Callable[[], Opponents] = None,
        clues: bool = False,
        skip_forced: bool = False,
        deal_again: bool = True,
    ) -> None:
        self.games = whole_number("the number of games", games)
        if not 1 <= self.games <= LARGEST_BATCH:
            raise ValueError(f"a batch holds from 1 to {LARGEST_BATCH:,} games, not {games}")
        numbers = numbers_for(players, rules)
        self.players: int = numbers.players
        self.rules = numbers.rules
        self.actions = action_names(self.players, self.rules)
        self._deal_again = bool(deal_again)
        self._bots = {level: policy(0) for level, policy in POLICIES.items()}
        self._advisers = {level: policy(0) for level, policy in POLICIES.items()}
        self._opponents = opponents
        seating = None if callable(opponents) else self._seating(opponents)
        self._has_instinct = bool(clues or seating is None or seating[1])
        self._many = ManyGames(
            numbers,
            self.games,
            bool(clues),
            bool(skip_forced),
            instinct if self._has_instinct else None,
        )
        # By winner. The last row is for -1: a game that goes on.
        outcomes = [rewards(self.players, winner) for winner in (*range(self.players), None)]
        self._rewards = np.array(outcomes, np.float32)
        self._reseed(seed)
        self._dealt = False

    def reset(self, seed: int | None = None, *, only: ArrayLike | None = None) -> Step:
        """Deal every game afresh, or `only` those marked True. A seed starts the deals over."""
        if only is not None:
            self._check_dealt()
        wanted = np.ones(self.games, np.bool_) if only is None else self._marks(only)
        if seed is not None:
            if not wanted.all():
                raise ValueError("a seed deals every game, so it cannot go with `only`")
            self._reseed(seed)
        self._many.deal(wanted.tobytes())
        self._dealt = True
        return self._step()

    def step(self, actions: ArrayLike, *, only: ArrayLike | None = None) -> Step:
        """One action in each game, or `only` in those marked True. One illegal action stops all."""
        self._check_dealt()
        playing = None if only is None else self._marks(only)
        numbers = self.checked(actions, playing)
        packed = numbers.astype(np.uint8)
        if playing is not None:
            packed[~playing] = WAIT
        moves = packed.tobytes()
        if (game := self._many.first_illegal(moves)) >= 0:
            number = numbers[game]
            raise IllegalMove(
                f"action {number} ({self.actions[number]}) is not legal in game {game}"
            )
        self._many.play(moves, self._deal_again)
        return self._step()

    def checked(self, actions: ArrayLike, playing: NDArray[np.bool_] | None) -> NDArray[Any]:
        """As an array, if each is the number of an action, legal or not."""
        numbers = np.asarray(actions)
        if numbers.shape != (self.games,) or numbers.dtype.kind not in "iu":
            raise IllegalMove(
                f"the actions must be {self.games} whole numbers, one for each game, "
                f"not {numbers.dtype} of shape {numbers.shape}"
            )
        unknown = (numbers < 0) | (numbers >= len(self.actions))
        if playing is not None:
            unknown &= playing
        if unknown.any():
            game = unknown.argmax()
            raise IllegalMove(
                f"the actions are 0 to {len(self.actions) - 1}, not {numbers[game]} (game {game})"
            )
        return numbers

    def sample(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as the next."""
        self._check_dealt()
        return copied(self._many.sample(self._dice), np.int64)

    def advice(self, level: str = "normal") -> NDArray[np.int64]:
        """What `random`, `easy`, `normal` or `hard@0` would do in each game."""
        self._check_dealt()
        adviser = quick_level(level)
        if adviser != INSTINCT:
            return copied(self._many.advice(self._advisers[adviser.level]), np.int64)
        if not self._has_instinct:
            raise ValueError(f"{INSTINCT.name} reads clues, so the batch needs clues=True")
        return copied(self._many.instinct_advice(), np.int64)

    def deal_with(self, choose: Callable[[int], tuple[int, Opponents]]) -> None:
        """Until the next seed, `choose(game)` gives the seed and the opponents of each deal."""

        def dealing(game: int) -> tuple[Seating, int]:
            seed, opponents = choose(game)
            return self._seating(opponents), seed_bits(seed)

        self._many.dealing = dealing

    def state(self) -> NDArray[np.uint8]:
        """For a critic: each observation without clues, then the other hands and the deck."""
        self._check_dealt()
        return self._rows(self._many.states(), np.uint8)

    @property
    def seeds(self) -> list[int]:
        """For each game, the seed from which `Game` makes the same deal."""
        self._check_dealt()
        return self._many.seeds.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Batch cannot be copied or pickled: make another from the same seed")

    def _step(self) -> Step:
        many = self._many
        winners = copied(many.winners, np.int64)
        return Step(
            self._rows(many.observations, np.uint8),
            self._rows(many.masks, np.bool_),
            copied(many.movers, np.int64),
            self._rewards.take(winners, axis=0),
            winners >= 0,
        )

    def _rows(self, buffer: Any, dtype: Any) -> NDArray[Any]:
        return copied(buffer, dtype).reshape(self.games, -1)

    def _reseed(self, seed: int | None) -> None:
        bits = seed_bits(None if seed is None else whole_number("the seed", seed))
        self._many.reseed(nth_seed(bits, 0))
        self._dice = Dice(nth_seed(bits, 1))
        for number, bot in enumerate([*self._bots.values(), *self._advisers.values()], 2):
            bot.reseed(nth_seed(bits, number))
        if callable(opponents := self._opponents):
            self._many.dealing = lambda _: (self._seating(opponents()), None)
        else:
            self._many.dealing = None
            self._many.seat(self._seating(opponents))

    def _seating(self, opponents: Opponents) -> Seating:
        policies: list[Policy | None] = [None]
        by_instinct = 0
        for seat, bot in enumerate(for_each_rival(opponents, self.players), 1):
            if bot is None or isinstance(bot, Policy):
                policies.append(bot)
            else:
                level = quick_level(bot)
                policies.append(self._bots.get(level.level))
                by_instinct |= (level == INSTINCT) << seat
        return policies, by_instinct

    def _marks(self, only: ArrayLike) -> NDArray[np.bool_]:
        marks = np.asarray(only)
        if marks.shape != (self.games,) or marks.dtype != np.bool_:
            raise ValueError(f"`only` must be True or False for each of the {self.games} games")
        return marks

    def _check_dealt(self) -> None:
        if not self._dealt:
            raise IllegalMove("there are no games until reset() is called")


def for_each_rival(opponents: object, players: int) -> list[Any]:
    several = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
    if len(several) not in (1, players - 1):
        raise ValueError(
            f"give one opponent, or one for each seat but yours ({players - 1}), not {len(several)}"
        )
    return several if len(several) > 1 else several * (players - 1)


def quick_level(bot: object) -> Level:
    """One that can play inside a batch."""
    level = read_level(bot) if isinstance(bot, str) and not is_own(bot) else None
    if level is None or not plays_in_bulk(level):
        raise ValueError(
            f"only {', '.join(POLICIES)} and {INSTINCT.name} play inside a batch, not {bot!r:.40}"
        )
    return level
