"""The part of a card's form that is its ability.

Nothing here names an effect. The engine says which there are, and its own check has the last word
on which go together, so no field offers what a rule file would be refused for.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import dropwhile
from typing import Final

from timebandits.engine import Effects, Kind, RulesError, When
from timebandits.engine.rules.effects import CHOICES, EFFECTS
from timebandits.engine.rules.pairings import (
    ALWAYS,
    MOMENTS,
    PAY,
    checked_effects,
    effects_for,
    moment_of,
)
from timebandits.site.workshop.screen import Choice, Field
from timebandits.text.forms import amount_words, effect_words, label, moment_words

USUAL_PRICE: Final = 2
NOTHING: Final = Effects()


def numbers(key: str, name: str, value: object, choices: Iterable[object]) -> Field:
    offered = [Choice(str(each), amount_words(each)) for each in choices]
    return Field(key, name, "number", [str(value)], offered)


@lru_cache(maxsize=64)  # most keystrokes leave the ability as it is
def ability_fields(kind: Kind, ability: Effects, may_be_empty: bool) -> list[Field]:
    fields = [_effect_field(kind, ability, effect, may_be_empty) for effect in ability.does]
    more = [
        Choice(effect, words_for(added, effect))
        for effect in EFFECTS
        if effect not in ability.does and (added := _with_effect(kind, ability, effect))
    ]
    adding = [Field("effect", label("effect"), "menu", choices=more)] if more else []
    if not ability.does:
        return adding
    moments = [each for each in MOMENTS[kind] if _at(kind, ability, each)]
    choices = [Choice(each, moment_words(each, kind)) for each in moments]
    fields.append(Field("when", label("when"), "choice", [moment_of(ability)], choices))
    if ability.pay is not None:
        prices = dropwhile(lambda it: not _is_sound(kind, _set(ability, PAY, it)), CHOICES[PAY])
        fields.append(numbers(PAY, label(PAY), ability.pay, prices))
    return fields + adding


def with_answer(kind: Kind, ability: Effects, key: str, values: list[str]) -> Effects:
    """After one of those fields has been set. The moment and the price follow, where they must."""
    if key == "effect":
        return _with_effect(kind, ability, values[0]) or ability
    if key == "when":
        return _at(kind, ability, values[0]) or ability
    if not values:
        return for_kind(kind, _set(ability, key, getattr(NOTHING, key)))
    amount = next(each for each in CHOICES[key] if str(each) == values[0])
    return _fitted(kind, _set(ability, key, amount)) or ability


def for_kind(kind: Kind, ability: Effects) -> Effects:
    """The nearest ability that this kind can have, which may be none."""
    return _fitted(kind, ability) or NOTHING


def words_for(ability: Effects, part: str) -> str:
    if part == PAY:
        return label(part)
    # The price has its own field.
    moment = Effects(ability.when, None if ability.pay is None else 0)
    return effect_words(_set(moment, part, getattr(ability, part)))


def first_ability(kind: Kind) -> Effects:
    return next(filter(None, (_with_effect(kind, NOTHING, effect) for effect in EFFECTS)))


def _effect_field(kind: Kind, ability: Effects, effect: str, may_be_empty: bool) -> Field:
    def suits(amount: int | str) -> bool:
        return bool(_fitted(kind, _set(ability, effect, amount)))

    # Trying every number would be slow, and only those below zero can fail to make sense.
    is_number = isinstance(CHOICES[effect], range)
    every = list(_amounts(effect))
    if is_number and not suits(every[0]):
        every = [each for each in every if int(each) > 0]
    amounts = every if is_number else filter(suits, every)
    field = numbers(effect, words_for(ability, effect), getattr(ability, effect), amounts)
    field.control = "number" if is_number else "choice"
    field.removable = may_be_empty or len(ability.does) > 1
    return field


def _amounts(effect: str) -> Iterator[int | str]:
    return filter(None, CHOICES[effect])


def _with_effect(kind: Kind, ability: Effects, effect: str) -> Effects | None:
    """At its smallest amount above zero, or the first of its words that makes sense."""
    words: list[int | str] = [each for each in _amounts(effect) if isinstance(each, str)]
    amounts = words or [min(each for each in _amounts(effect) if int(each) > 0)]
    return next(filter(None, (_fitted(kind, _set(ability, effect, it)) for it in amounts)), None)


def _fitted(kind: Kind, ability: Effects) -> Effects | None:
    """At its own moment if that will do, and otherwise at the plainest that will."""
    plainest = (ALWAYS, PAY) if kind is Kind.CHARACTER else (ALWAYS,)
    moments = dict.fromkeys((moment_of(ability), *plainest, *MOMENTS[kind]))
    return next(filter(None, (_at(kind, ability, moment) for moment in moments)), None)


def _at(kind: Kind, ability: Effects, moment: str) -> Effects | None:
    if moment not in MOMENTS[kind] or not ability.does:
        return None
    if not set(ability.does) <= _effects_for(kind, moment):
        return None
    if moment == PAY:
        least = USUAL_PRICE if ability.pay is None else ability.pay
        amounts = (each for each in ability if isinstance(each, int) and each > least)
        prices = (least, *sorted(amounts))  # an ability must not pay for itself
        tries: Iterable[Effects] = (_set(ability._replace(when=None), PAY, it) for it in prices)
    else:
        tries = [ability._replace(when=None if moment == ALWAYS else When(moment), pay=None)]
    return next((each for each in tries if _is_sound(kind, each)), None)


@lru_cache(maxsize=128)
def _effects_for(kind: Kind, moment: str) -> set[str]:
    return set(effects_for(kind, moment))


@lru_cache(maxsize=4096)
def _is_sound(kind: Kind, ability: Effects) -> bool:
    try:
        return checked_effects(ability, kind) == ability
    except RulesError:
        return False


def _set(ability: Effects, part: str, value: object) -> Effects:
    return Effects._make((ability._asdict() | {part: value}).values())
