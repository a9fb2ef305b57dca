"""The loops behind batch.py: many games side by side, written out as rows of bytes."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8, u64

from timebandits.bots.actions import PASS_NUMBER, actions_of
from timebandits.bots.neural.clues import CLUES
from timebandits.bots.neural.inputs import row_width
from timebandits.bots.neural.rollout import Rollout, rows_of
from timebandits.bots.observation import encode, encode_state, state_width, width
from timebandits.bots.policy import Policy
from timebandits.engine.core.dice import Dice, deal_seed
from timebandits.engine.core.numbers import Numbers
from timebandits.engine.core.packed_game import Dealer
from timebandits.engine.core.table import GAME_OVER

WAIT: Final = 255  # in place of an action: leave this game as it is
_MOST_DEALS: Final = 1000  # in a row, in none of which the caller has anything to choose


@final
class ManyGames:
    def __init__(self, numbers: Numbers, games: i64, clues: bool, skip_forced: bool) -> None:
        self._numbers: Final = numbers
        self._games: Final = games
        self._actions: Final = actions_of(numbers)
        self._rollouts: Final = vec[Rollout](
            [Rollout(numbers, skip_forced, clues) for _ in range(games)]
        )
        self._plain_width: Final[i64] = width(numbers.players, numbers.rules)
        self._width: Final[i64] = self._plain_width + (CLUES * numbers.players if clues else 0)
        self._dealer: Final = Dealer(numbers.players)
        self._seed: u64 = 0
        self._deals: Final = vec[i64]([0] * games)  # each game's number in the run
        self.seating: Callable[[], list[Policy | None]] | None = None  # asked before each deal
        self.observations = vec[u8](bytes(games * self._width))
        self.masks = vec[u8](bytes(games * self._actions.count))
        self.movers: Final = vec[i64]([0] * games)
        self.winners: Final = vec[i64]([-1] * games)  # of the games that the last step ended

    def seat(self, scripts: list[Policy | None]) -> None:
        for rollout in self._rollouts:
            rollout.seat(scripts)

    def reseed(self, seed: u64) -> None:
        self._seed = seed
        for game in range(self._games):
            self._deals[game] = game - self._games

    def seeds(self) -> list[int]:
        return [deal_seed(self._seed, u64(deal)) for deal in self._deals]

    def deal(self, wanted: bytes) -> None:
        for game in range(self._games):
            self.winners[game] = -1
            if wanted[game]:
                self._deal(game)
                _clear(self.observations, game, self._width)
                _clear(self.masks, game, self._actions.count)
                self._write(game)

    def first_illegal(self, actions: bytes) -> i64:
        count = self._actions.count
        for game in range(self._games):
            number: i64 = actions[game]
            if number != WAIT and not self.masks[game * count + number]:
                return game
        return -1

    def play(self, actions: bytes, deal_again: bool) -> None:
        # New zeros all at once cost far less than clearing each row.
        self.observations = vec[u8](bytes(len(self.observations)))
        self.masks = vec[u8](bytes(len(self.masks)))
        for game in range(self._games):
            rollout = self._rollouts[game]
            number: i64 = actions[game]
            self.winners[game] = -1
            if number != WAIT and rollout.table.question != GAME_OVER:
                rollout.play(self._actions.action(rollout.table, number))
                if not rollout.run():
                    self.winners[game] = rollout.state.winner()
                    if deal_again:
                        self._deal(game)
            self._write(game)

    def sample(self, dice: Dice) -> vec[i64]:
        masks, count = self.masks, self._actions.count
        chosen, legal = vec[i64]([0] * self._games), vec[i64]([0] * count)
        for game in range(self._games):
            found: i64 = 0
            for number in range(count):  # with no branch to guess wrong
                legal[found] = number
                found += i64(masks[game * count + number])
            chosen[game] = legal[dice.below(found)]
        return chosen

    def advice(self, policy: Policy) -> vec[i64]:
        numbers = vec[i64]([PASS_NUMBER] * self._games)
        for game in range(self._games):
            state = self._rollouts[game].state
            table = state.table
            if table.question != GAME_OVER:
                action = policy.decide(table, state.hands[table.asked])
                numbers[game] = self._actions.number(table, action)
        return numbers

    def states(self) -> vec[u8]:
        size: i64 = state_width(self._numbers.players, self._numbers.rules)
        rows = vec[u8](bytes(self._games * size))
        for game in range(self._games):
            encode_state(self._rollouts[game].state, self.movers[game], rows, game * size)
        return rows

    def network_rows(self) -> vec[u8]:
        size = row_width(self._numbers.players, self._numbers.rules)
        return rows_of(list(self._rollouts), size)

    def _deal(self, game: i64) -> None:
        rollout = self._rollouts[game]
        if self.seating is not None:
            rollout.seat(self.seating())
        for _ in range(_MOST_DEALS):
            self._deals[game] += self._games
            self._dealer.deal(rollout.state, deal_seed(self._seed, u64(self._deals[game])), False)
            rollout.clues.forget()
            if rollout.run():
                return
        raise ValueError("under these rules, games end before there is anything to choose")

    def _write(self, game: i64) -> None:
        rollout = self._rollouts[game]
        table = rollout.table
        over = table.question == GAME_OVER
        seat = i64(0) if over else table.asked
        hand = rollout.state.hands[seat]
        self.movers[game] = seat
        encode(table, seat, hand, self.observations, game * self._width)
        if self._width > self._plain_width:
            rollout.clues.write_all(seat, self.observations, game * self._width + self._plain_width)
        self._actions.write_mask(table, hand, self.masks, game * self._actions.count)
        if over:  # an empty mask would make a softmax divide by zero
            self.masks[game * self._actions.count + PASS_NUMBER] = 1


def _clear(rows: vec[u8], row: i64, size: i64) -> None:
    for place in range(row * size, (row + 1) * size):
        rows[place] = 0
