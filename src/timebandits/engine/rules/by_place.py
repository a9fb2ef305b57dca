"""A rule that is one number, or one for each place in turn order, or either by player count."""

from collections.abc import Mapping, Sequence

from timebandits.engine.rules.values import RulesError, checked_number

ByPlace = int | Sequence[int] | Mapping[int, int | Sequence[int]]


def for_each_place(rule: ByPlace, players: int, published: int) -> tuple[int, ...]:
    numbers = rule if isinstance(rule, int | Sequence) else rule.get(players, published)
    return (numbers,) * players if isinstance(numbers, int) else tuple(numbers[:players])


def checked_by_place(key: str, rule: object) -> ByPlace:
    if not isinstance(rule, Mapping):
        return _checked_numbers(key, rule)
    by_count = {}
    for typed, numbers in rule.items():
        players = checked_number(f"{key}'s player count", typed, 2, 6)
        if isinstance(numbers, list | tuple) and len(numbers) != players:
            raise RulesError(f"{key} lists {len(numbers)} hands for {players} players")
        by_count[players] = _checked_numbers(key, numbers)
    return dict(sorted(by_count.items()))


def _checked_numbers(key: str, numbers: object) -> int | tuple[int, ...]:
    if not isinstance(numbers, list | tuple):
        return checked_number(key, numbers)
    if len(numbers) > 6:
        raise RulesError(f"{key} lists {len(numbers)} hands, but at most 6 can play")
    return tuple(checked_number(key, number) for number in numbers)
