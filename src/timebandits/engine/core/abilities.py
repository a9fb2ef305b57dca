"""A deck's abilities, indexed for speed. Most fields are sets of roles."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.packed import Layout
from timebandits.engine.rules.effects import EFFECTS, HAND_LIMIT, ROBBERY, Effects, When
from timebandits.engine.rules.kinds import ANSWERS, Kind
from timebandits.engine.rules.roles import KIND_NUMBERS, KINDS, Roles
from timebandits.engine.rules.values import LARGEST_NUMBER

NO_KIND: Final = -1
EVERY_ROLE: Final = -1


@final
@mypyc_attr(acyclic=True)
class Abilities:
    def __init__(self, roles: Roles, layout: Layout) -> None:
        self._layout: Final = layout
        self._effects: Final[i64] = len(EFFECTS)
        self._amounts: Final = vec[i64](
            [_amount(getattr(effects, key)) for effects in roles.effects for key in EFFECTS]
        )
        self.prices: Final = vec[i64]([effects.pay or 0 for effects in roles.effects])
        sets = dict.fromkeys(roles.effects, 0)
        for role, effects in enumerate(roles.effects):
            sets[effects] |= int(layout.only(role))
        # By effect.
        self.having: Final = vec[i64]([_with(sets, key) for key in EFFECTS])
        self.only_drawing: Final = _those(sets, lambda it: set(it.does) <= {"draw", "counts_as"})
        self.raising_limit: Final = _those(sets, lambda it: it.hand_limit > 0)
        self.paid: Final = _those(sets, lambda it: it.pay is not None)
        self.once_a_turn: Final = _those(sets, lambda it: it.is_once_a_turn)
        self.posing: Final = _those(sets, lambda it: it.counts_as in ANSWERS)  # as a danger
        self.immune: Final = _those(sets, lambda it: it.immune_to in ANSWERS)
        self.safe_from_robbery: Final = _those(sets, lambda it: it.immune_to == ROBBERY)
        self.always: Final = _those(sets, lambda it: it.is_always_at_work)
        self.on_played: Final = _those(sets, lambda it: it.is_spent_once_played)
        self.on_turn: Final = _those(sets, lambda it: it.when is When.TURN)
        self.on_steal: Final = _those(sets, lambda it: it.when is When.STEAL)
        self.on_threatened: Final = _those(sets, lambda it: it.when is When.THREATENED)
        self.on_unanswered: Final = _those(sets, lambda it: it.when is When.UNANSWERED)
        self.needy: Final = _with(sets, "needs")
        self.needs: Final = vec[i64]([0 if it is None else layout.only(it) for it in roles.needs])
        # Those whose coming or going changes what else holds for their player.
        self.far_reaching: i64 = self.always & self.having[HAND_LIMIT]
        for needed in self.needs:
            self.far_reaching |= needed
        # By kind: who counts as it, who is immune to it, and who counts as an answer.
        self.counting_as: Final = vec[i64]([0] * KINDS)
        self.immune_to: Final = self.counting_as[:]
        self.answering: Final = self.counting_as[:]
        # By the size of a hand.
        self._affordable: Final = vec[i64]([0] * (LARGEST_NUMBER + 1))
        for effects, those in sets.items():
            if effects.counts_as:
                self.counting_as[KIND_NUMBERS[effects.counts_as]] |= those
            for danger, answers in ANSWERS.items():
                if effects.immune_to == danger:
                    self.immune_to[KIND_NUMBERS[danger]] |= those
                if effects.counts_as in answers:
                    self.answering[KIND_NUMBERS[danger]] |= those
            for cards in range(effects.pay or 0, LARGEST_NUMBER + 1):
                self._affordable[cards] |= those

    def amount(self, role: i64, effect: i64) -> i64:
        """An effect's number; or the number of the kind that it names, or else NO_KIND."""
        return self._amounts[role * self._effects + effect]

    def stopping(self, danger: i64) -> i64:
        return self.answering[danger] | self.immune_to[danger]

    def affordable(self, cards: i64) -> i64:
        return self._affordable[cards if cards < LARGEST_NUMBER else i64(LARGEST_NUMBER)]

    def able(self, crew: i64) -> i64:
        """Every role but those that need a Character who is not in this crew."""
        able: i64 = EVERY_ROLE
        needy = self.needy
        while needy:
            role = self._layout.first(needy)
            if not crew & self.needs[role]:
                able &= ~self._layout.only(role)
            needy = self._layout.rest(needy)
        return able


def _amount(value: int | str | None) -> int:
    if isinstance(value, Kind):
        return KIND_NUMBERS[value]
    return value if isinstance(value, int) else NO_KIND


def _those(sets: dict[Effects, int], test: Callable[[Effects], object]) -> i64:
    return sum([those for effects, those in sets.items() if test(effects)])


def _with(sets: dict[Effects, int], key: str) -> i64:
    return _those(sets, lambda it: getattr(it, key))
