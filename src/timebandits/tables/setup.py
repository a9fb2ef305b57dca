"""Who sits where, and under which rules."""

import hashlib
from functools import cached_property, lru_cache
from typing import Any, Self

from msgspec import Struct, json, structs

from timebandits.engine import Rules
from timebandits.engine.rules.data import rules_to_data
from timebandits.tables.refusal import Refusal


class _Value(Struct, frozen=True):
    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class Seat(_Value, frozen=True, omit_defaults=True):
    """A person's, held by a device, or else a bot's."""

    name: str
    device: str | None = None
    bot: str | None = None
    covered: bool = False  # a bot stands in for the person


class Setup(_Value, frozen=True, dict=True):
    seats: tuple[Seat, ...]
    rules: Rules
    shortest: tuple[str, ...] = ()
    hints: bool = False
    rematch: str | None = None

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @cached_property
    def people(self) -> int:
        return sum(seat.bot is None for seat in self.seats)

    @property
    def allows_hints(self) -> bool:
        return self.hints or self.people == 1

    def held_by(self, device: str) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.device == device)

    def seat(self, number: int) -> Seat:
        if number >= len(self.seats):
            raise Refusal("There is no such seat.")
        return self.seats[number]

    def with_seat(self, number: int, **changes: Any) -> Self:
        changed = self.seat(number).but(**changes)
        return self.but(seats=(*self.seats[:number], changed, *self.seats[number + 1 :]))


@lru_cache(maxsize=128)
def rules_key(rules: Rules) -> str:
    """A name that stands for exactly these rules, so that what follows from them can be cached."""
    return hashlib.sha256(json.encode(rules_to_data(rules))).hexdigest()[:12]
