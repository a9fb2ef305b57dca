"""Importing this registers `TimeBandits-v0` with Gymnasium: you in seat 0, and bots in the rest.

An action that the mask forbids loses the game, since Gymnasium's own tools try actions blindly.
"""

import textwrap
from collections.abc import Sequence
from typing import Any, Final

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from timebandits.adapters.batch import Batch, Opponents, for_each_rival
from timebandits.adapters.encoding import (
    RuleSource,
    action_mask,
    action_names,
    loss,
    moves_by_action,
    numbers_for,
    observation,
    observation_width,
    rewards,
)
from timebandits.art import fonts, palette
from timebandits.bots import Bot
from timebandits.bots.actions import PASS_NUMBER
from timebandits.bots.entrants import entrants, is_policy, plays_in_bulk
from timebandits.engine import Game, IllegalMove, Rules
from timebandits.engine.deal import whole_number
from timebandits.text.describing import describe

_MOST_DEALS: Final = 1000  # in a row, in none of which the agent has anything to choose
_FRAME: Final = (768, 960)  # every frame of a video has one size
_MARGIN: Final = 20
_LETTERS_A_LINE: Final = 100

Row = NDArray[np.uint8]
Info = dict[str, Any]


class TimeBanditsEnv(gymnasium.Env[Row, np.int64]):
    """An opponent is a bot's name, as in the arena, or a bot or its class."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        players: int = 2,
        opponents: object = "normal",
        rules: RuleSource = None,
        clues: bool = False,
        skip_forced: bool = True,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(
                f"render_mode must be 'ansi', 'rgb_array' or None, not {render_mode!r}"
            )
        numbers = numbers_for(players, rules)
        self.players: int = numbers.players
        self.rules, self.render_mode = numbers.rules, render_mode
        self.actions = action_names(self.players, self.rules)
        self.action_space = spaces.Discrete(len(self.actions))
        self.observation_space = _observations(self.players, self.rules, clues)
        self._clues, self._skip_forced = bool(clues), skip_forced
        self._opponents = entrants(for_each_rival(opponents, self.players))
        self._playing = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Row, Info]:
        super().reset(seed=seed)
        for _ in range(_MOST_DEALS):
            deal, *seeds = _next_seeds(self.np_random, self.players)
            self.game = Game(self.players, deal, rules=self.rules)
            self._bots: list[Bot] = [
                bot.make(each) for bot, each in zip(self._opponents, seeds, strict=True)
            ]
            self._play_on()
            if self._playing:
                return self._seen(), _mask_info(self.action_masks())
        raise ValueError("under these rules, games end before there is anything to choose")

    def step(self, action: np.int64) -> tuple[Row, float, bool, bool, Info]:
        if not self._playing:
            raise IllegalMove("no game is being played: call reset()")
        if action not in self.action_space:
            raise IllegalMove(
                f"an action is a whole number from 0 to {len(self.actions) - 1}, not {action!r:.40}"
            )
        move = moves_by_action(self._view).get(int(action))
        if move is None:
            self._playing, reward = False, loss(self.players)
        else:
            self.game.play(move)
            self._play_on()
            reward = rewards(self.players, self.game.winner)[0]
        info = _mask_info(self.action_masks()) | {"illegal": move is None}
        return self._seen(), reward, not self._playing, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        mask = action_mask(self._view)
        mask[PASS_NUMBER] |= self.game.is_over  # as in a batch, it is never empty
        return mask

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        text = describe(self._view)
        return text if self.render_mode == "ansi" else _as_image(text)

    def _seen(self) -> Row:
        return observation(self._view, self._view.packed_hand, self._clues)

    def _play_on(self) -> None:
        game = self.game
        while (seat := game.to_move) is not None:
            if seat:
                game.play(self._bots[seat - 1].choose(game.view(seat)))
                continue
            moves = game.legal_moves()
            if not self._skip_forced or moves[0].action != moves[-1].action:
                break
            game.play(moves[0])
        self._view, self._playing = game.view(0), not game.is_over


class TimeBanditsVectorEnv(VectorEnv[Row, NDArray[np.int64], NDArray[Any]]):
    """On one Batch, so its opponents are `random`, `easy`, `normal` or `hard@0`."""

    def __init__(
        self,
        num_envs: int = 1,
        players: int = 2,
        opponents: Opponents = "normal",
        rules: RuleSource = None,
        clues: bool = False,
        skip_forced: bool = True,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
    ) -> None:
        numbers = numbers_for(players, rules)
        rivals = for_each_rival(opponents, numbers.players)
        self._rivals = entrants(rivals)
        if render_mode or not all(map(plays_in_bulk, self._rivals)):
            raise ValueError(
                "to render, or to play others than random, easy, normal and hard@0, "
                'give make_vec vectorization_mode="sync" or "async"'
            )
        self.batch = batch = Batch(
            num_envs,
            players,
            rules=numbers.rules,
            opponents=rivals,
            clues=clues,
            skip_forced=skip_forced,
            deal_again=False,
        )
        self.num_envs, self.actions = batch.games, batch.actions
        self.metadata = {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self.single_action_space = spaces.Discrete(len(batch.actions))
        self.single_observation_space = _observations(batch.players, batch.rules, clues)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)
        self._ended = ~self._all
        self._mask: NDArray[np.bool_] | None = None
        self._generators: dict[int, np.random.Generator] = {}  # of games that have their own

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Row, Info]:
        """With a list of seeds, each game goes as a TimeBanditsEnv with its seed would."""
        only = (options or {}).get("reset_mask")
        if isinstance(seed, Sequence | np.ndarray):
            self._seed_each(seed, self._all if only is None else only)
            seed = None
        elif seed is not None:
            self._generators.clear()
        super().reset(seed=seed)
        step = self.batch.reset(seed, only=only)
        self._ended = self._ended & ~(self._all if only is None else np.asarray(only))
        self._mask = step.mask
        return step.observation, self._info()

    def step(self, actions: Any) -> tuple[Row, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        mode, resting = self.metadata["autoreset_mode"], self._ended
        if mode is AutoresetMode.DISABLED and resting.any():
            raise IllegalMove(f"game {resting.argmax()} is over: call reset() with a reset_mask")
        mask, numbers = self.action_masks(), self.batch.checked(actions, ~resting)
        legal = mask[np.arange(self.num_envs), np.where(resting, 0, numbers)]
        illegal = ~(legal | resting)
        step = self.batch.step(numbers, only=legal & ~resting)
        reward = np.where(illegal, loss(self.batch.players), step.reward[:, 0].astype(float))
        ended = step.done | illegal
        info: Info = {"illegal": illegal, "_illegal": ~resting}
        self._ended, dealing = ended.copy(), resting
        if mode is AutoresetMode.SAME_STEP:
            self._ended, dealing = resting, ended
            if ended.any():
                info |= _final(step.observation, step.mask, illegal, ended)
        if dealing.any():
            step = self.batch.reset(only=dealing)
        self._mask = step.mask
        return step.observation, reward, ended, ~self._all, info | self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        if self._mask is None:
            raise IllegalMove("there are no games until reset() is called")
        return self._mask.copy()

    def _info(self) -> Info:
        return _mask_info(self.action_masks()) | {"_action_mask": self._all.copy()}

    def _seed_each(self, seeds: Sequence[int | None], wanted: NDArray[np.bool_]) -> None:
        if len(seeds) != self.num_envs:
            raise ValueError(f"give a seed for each of the {self.num_envs} games, not {len(seeds)}")
        for game, (seed, is_wanted) in enumerate(zip(seeds, wanted, strict=True)):
            if is_wanted and seed is not None:
                self._generators[game] = np_random(whole_number("a seed", seed))[0]
        self.batch.deal_with(self._next_deal)

    def _next_deal(self, game: int) -> tuple[int, list[Any]]:
        deal, *seeds = _next_seeds(self._generators.get(game, self.np_random), self.batch.players)
        rivals = zip(self._rivals, seeds, strict=True)
        return deal, [bot.make(seed) if is_policy(bot) else bot.name for bot, seed in rivals]


def _next_seeds(generator: np.random.Generator, players: int) -> list[int]:
    """The deal's, and then each opponent's."""
    seeds: list[int] = generator.integers(2**63, size=players).tolist()
    return seeds


def _mask_info(mask: NDArray[np.bool_]) -> Info:
    return {"action_mask": mask.astype(np.int8)}  # a space's `sample` takes no other type


def _final(seen: Row, mask: NDArray[Any], illegal: NDArray[Any], ended: NDArray[Any]) -> Info:
    """Laid out as Gymnasium's own vector environments do."""
    last = np.full(len(ended), None, object)
    for game in ended.nonzero()[0]:
        last[game] = seen[game]
    told = _mask_info(mask & ended[:, None]) | {"illegal": illegal}
    told |= {f"_{key}": ended.copy() for key in told}
    marks = {"_final_obs": ended.copy(), "_final_info": ended.copy()}
    return {"final_obs": last, "final_info": told} | marks


def _observations(players: int, rules: Rules, clues: bool) -> spaces.Space[Any]:
    return spaces.Box(0, 255, (observation_width(players, rules, clues),), np.uint8)


def _as_image(text: str) -> NDArray[np.uint8]:
    """In smaller letters if there are many lines."""
    lines = [
        part
        for whole in text.splitlines()
        for part in textwrap.wrap(whole, _LETTERS_A_LINE, subsequent_indent=" " * 8) or [""]
    ]
    pitch = min(20, (_FRAME[1] - 2 * _MARGIN) / len(lines))
    font = ImageFont.truetype(fonts.REGULAR.path, 0.85 * pitch)
    image = Image.new("RGB", _FRAME, palette.PARCHMENT)
    pen = ImageDraw.Draw(image)
    for number, each in enumerate(lines):
        pen.text((_MARGIN, _MARGIN + number * pitch), each, palette.INK, font)
    return np.array(image)


gymnasium.register(
    "TimeBandits-v0",
    entry_point=f"{__name__}:TimeBanditsEnv",
    vector_entry_point=f"{__name__}:TimeBanditsVectorEnv",
)
