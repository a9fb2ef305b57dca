"""A deck's abilities, indexed for speed. Most fields are filters on a crew."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.packed import Layout
from timebandits.engine.rules.effects import EFFECTS, Effects, When
from timebandits.engine.rules.kinds import ANSWERS, Kind
from timebandits.engine.rules.roles import FIRST_CHARACTER, KIND_ROLES, Roles
from timebandits.engine.rules.values import LARGEST_NUMBER

NO_KIND: Final = -1


@final
@mypyc_attr(acyclic=True)
class Abilities:
    def __init__(self, roles: Roles, layout: Layout) -> None:
        self._effects: Final[i64] = len(EFFECTS)
        self._amounts: Final = vec[i64](
            [_amount(getattr(effects, key)) for effects in roles.effects for key in EFFECTS]
        )
        self.prices: Final = vec[i64]([effects.pay or 0 for effects in roles.effects])
        lanes = dict.fromkeys(roles.effects, 0)
        for role, effects in enumerate(roles.effects):
            lanes[effects] |= int(layout.only(role) & layout.characters)
        # By effect.
        self.having: Final = vec[i64]([_with(lanes, key) for key in EFFECTS])
        self.paid: Final = _those(lanes, lambda it: it.pay is not None)
        self.once_a_turn: Final = _those(lanes, lambda it: it.is_once_a_turn)
        self.posing: Final = _those(lanes, lambda it: it.counts_as in ANSWERS)  # as a danger
        self.immune: Final = _with(lanes, "immune_to")
        self.always: Final = _those(lanes, lambda it: it.pay is None and it.when is None)
        self.on_recruited: Final = _those(lanes, lambda it: it.when is When.RECRUITED)
        self.on_turn: Final = _those(lanes, lambda it: it.when is When.TURN)
        self.on_steal: Final = _those(lanes, lambda it: it.when is When.STEAL)
        self.on_threatened: Final = _those(lanes, lambda it: it.when is When.THREATENED)
        # By the role of a kind: who counts as it, who is immune to it, and who counts as an answer.
        self.counting_as: Final = vec[i64]([0] * FIRST_CHARACTER)
        self.immune_to: Final = self.counting_as[:]
        self.answering: Final = self.counting_as[:]
        # By the size of a hand.
        self._affordable: Final = vec[i64]([0] * (LARGEST_NUMBER + 1))
        for effects, lane in lanes.items():
            if effects.counts_as:
                self.counting_as[KIND_ROLES[effects.counts_as]] |= lane
            if effects.immune_to:
                self.immune_to[KIND_ROLES[effects.immune_to]] |= lane
            for danger, answers in ANSWERS.items():
                if effects.counts_as in answers:
                    self.answering[KIND_ROLES[danger]] |= lane
            for cards in range(effects.pay or 0, LARGEST_NUMBER + 1):
                self._affordable[cards] |= lane

    def amount(self, role: i64, effect: i64) -> i64:
        """An effect's number; or the role of the kind that it names, or else NO_KIND."""
        return self._amounts[role * self._effects + effect]

    def affordable(self, cards: i64) -> i64:
        return self._affordable[cards if cards < LARGEST_NUMBER else i64(LARGEST_NUMBER)]


def _amount(value: int | Kind | None) -> int:
    if isinstance(value, Kind):
        return KIND_ROLES[value]
    return NO_KIND if value is None else value


def _those(lanes: dict[Effects, int], test: Callable[[Effects], object]) -> i64:
    return sum([lane for effects, lane in lanes.items() if test(effects)])


def _with(lanes: dict[Effects, int], key: str) -> i64:
    return _those(lanes, lambda it: getattr(it, key))
