"""An imagined game, which scripted bots and a network take turns to play."""

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from timebandits.bots.neural.clues import Clues
from timebandits.bots.neural.inputs import (
    action_for,
    outlook_width,
    standing_width,
    write_outlook,
    write_standing,
)
from timebandits.bots.normal import NormalBot
from timebandits.bots.policy import Policy
from timebandits.engine.core.dice import Dice
from timebandits.engine.core.numbers import Numbers
from timebandits.engine.core.packed import PASS, ROB_SEAT, Pile
from timebandits.engine.core.packed_game import PackedGame
from timebandits.engine.core.position import ASK_ROB, GAME_OVER
from timebandits.engine.core.table import Table
from timebandits.engine.rules.roles import KINDS

# How a seat plays, as the judge of positions is told.
LEARNED: Final = 0
BY_HABIT: Final = 1
CARELESS: Final = 2

CERTAIN: Final = 256  # the weight of the most likely kind of card


@final
class Rollout:
    def __init__(
        self, numbers: Numbers, skips_forced: bool = True, reads_clues: bool = True
    ) -> None:
        self._skips_forced = skips_forced
        self._reads_clues = reads_clues
        self.state = PackedGame(numbers)
        self.table = self.state.table
        self.clues = Clues(numbers.players)
        self.scripts: list[Policy | None] = [None] * numbers.players  # None: the network plays
        # For `redeal`: the roles that each seat has salvaged, and is known to hold.
        self.known: list[list[int]] = [[]] * numbers.players
        self._pool = Pile(numbers.layout)
        self.styles = vec[i64]([LEARNED] * numbers.players)

    def seat(self, scripts: list[Policy | None]) -> None:
        self.scripts = scripts
        self.styles = vec[i64]([_style(script) for script in scripts])

    def take_all_for(self, style: i64) -> None:
        """Tell the judge that every seat plays so, whoever does play."""
        self.styles = vec[i64]([style] * len(self.scripts))

    def load(self, other: "Rollout") -> None:
        self.state.load(other.state)
        self.clues.load(other.clues)
        self.scripts = other.scripts
        self.styles = other.styles

    def redeal(self, keeping: list[int], weights: list[int], dice: Dice) -> None:
        """Shuffle the deck together with every hand but those of the seats in `keeping`.

        `weights` has a number for each seat and kind: how likely it is to hold such a card.
        """
        state = self.state
        table = self.table
        deck = state.deck
        pool = self._pool
        pool.load(table.hidden)
        for seat in range(table.numbers.players):
            hand = state.hands[seat]
            if seat not in keeping:
                hand.clear()
                for known in self.known[seat]:
                    hand.add(known)
            for index in range(hand.size):
                pool.remove(hand.nth(hand.roles, index))
        left: i64 = 0
        for role in range(table.layout.roles):
            for _ in range(pool.count(role)):
                deck[left] = role
                left += 1
        for seat in range(table.numbers.players):
            hand = state.hands[seat]
            for _ in range(table.seats[seat].hand_size - hand.size):
                pick = dice.below(left)
                while dice.below(CERTAIN) >= weights[seat * KINDS + table.layout.kind(deck[pick])]:
                    pick = dice.below(left)
                hand.add(deck[pick])
                left -= 1
                deck[pick] = deck[left]
        for top in range(left):
            pick = top + dice.below(left - top)
            deck[top], deck[pick] = deck[pick], deck[top]
        state.drawn = 0

    def play(self, action: i64) -> None:
        if not self._reads_clues:
            self.state.play(action)
            return
        turn = self.table.turn
        self.clues.before(self.table, action)
        self.state.play(action)
        self.clues.after(self.table, turn)

    def run(self) -> bool:
        """Play on until the network has a real choice (True) or the game is over (False)."""
        table = self.table
        while table.question != GAME_OVER:
            seat = table.asked
            hand = self.state.hands[seat]
            script = self.scripts[seat]
            if script is None and not self._skips_forced:
                return True
            action = only_action(table, hand) if script is None else script.decide(table, hand)
            if action < 0:
                return True
            self.play(action)
        return False


def outlooks(rollouts: list[Rollout], roles: i64) -> vec[u8]:
    """The instinct's inputs, end to end."""
    width = outlook_width(roles)
    rows = vec[u8](bytes(len(rollouts) * width))
    at: i64 = 0
    normal = NormalBot(0)
    for rollout in rollouts:
        table = rollout.table
        hand = rollout.state.hands[table.asked]
        write_outlook(table, rollout.clues, hand, normal.decide(table, hand), roles, rows, at)
        at += width
    return rows


def standings(rollouts: list[Rollout], roles: i64) -> vec[u8]:
    """The judge's inputs: a row for each seat of each game."""
    width, players = standing_width(roles), rollouts[0].table.numbers.players
    rows = vec[u8](bytes(len(rollouts) * players * width))
    at: i64 = 0
    for rollout in rollouts:
        for seat in range(players):
            write_standing(
                rollout.table, seat, rollout.state.hands, rollout.styles, roles, rows, at
            )
            at += width
    return rows


def actions_for(rollouts: list[Rollout], choices: list[int]) -> list[int]:
    return [action_for(each.table, choices[index]) for index, each in enumerate(rollouts)]


def branch(root: Rollout, rollouts: list[Rollout], runs: Sequence[tuple[int, ...]]) -> None:
    """Make each what one of these runs of actions leads to."""
    for index, rollout in enumerate(rollouts):
        rollout.load(root)
        for action in runs[index]:
            rollout.play(action)


def play_each(rollouts: list[Rollout], actions: list[int]) -> None:
    for index, rollout in enumerate(rollouts):
        rollout.play(actions[index])


def still_choosing(rollouts: list[Rollout], horizon: i64) -> list[Rollout]:
    """Run each, and keep those that wait for the network before so many turns have begun."""
    return [each for each in rollouts if each.run() and each.table.turns_played < horizon]


def winners(rollouts: list[Rollout]) -> list[int]:
    """Run each. -1 stands for a game that goes on."""
    return [i64(-1) if each.run() else each.state.winner() for each in rollouts]


def _style(script: Policy | None) -> i64:
    if script is None:
        return LEARNED
    return BY_HABIT if isinstance(script, NormalBot) else CARELESS


def only_action(table: Table, hand: Pile) -> i64:
    """The one thing that this hand can do, or -1 if it has a choice."""
    cards = table.playable(hand.roles)
    if table.usable():
        return -1
    if table.question == ASK_ROB:
        rivals = table.seats_to_rob()
        return ROB_SEAT + rivals[0] if len(rivals) == 1 else i64(-1)
    if not cards:
        return PASS
    return i64(-1) if table.may_pass() or table.layout.rest(cards) else table.layout.first(cards)
