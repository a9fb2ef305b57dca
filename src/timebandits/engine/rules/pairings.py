"""Which moments suit each kind of card, and which effects each moment.

Rule files are held to this, and forms offer only what it allows.
"""

from collections.abc import Mapping
from typing import Any, Final

from timebandits.engine.rules.effects import (
    CHOICES,
    EFFECTS,
    HARMS,
    LASTING,
    ROBBERY,
    Effects,
    When,
)
from timebandits.engine.rules.kinds import DANGERS, LAID, Kind
from timebandits.engine.rules.values import (
    RulesError,
    checked_name,
    checked_number,
    letters,
    meant,
    with_real_keys,
)

ALWAYS: Final = "always"
PAY: Final = "pay"
_IN_PLAY: Final = (ALWAYS, PAY, When.TURN, When.STEAL, When.THREATENED)
MOMENTS: Final[dict[Kind, tuple[str, ...]]] = {
    **dict.fromkeys(Kind, (When.PLAYED,)),
    **dict.fromkeys(DANGERS, (When.UNANSWERED, When.PLAYED)),
    **dict.fromkeys(LAID, (When.PLAYED, *_IN_PLAY)),
    Kind.CHARACTER: (When.RECRUITED, *_IN_PLAY),
}

_NEEDLESS: Final = "is the same as having it always: leave out when"
_TOO_LATE: Final = "comes too late in the turn to be of use"
_ANSWERS: Final = (Kind.ALLY, Kind.TALK, Kind.SOLUTION)


def moment_of(effects: Effects) -> str:
    """One of MOMENTS."""
    return ALWAYS if effects.is_always_at_work else effects.when or PAY


def effects_for(kind: Kind, moment: str) -> tuple[str, ...]:
    return tuple(effect for effect in EFFECTS if not _why_not(kind, moment, effect))


def choices_for(moment: str, part: str) -> range | tuple[str, ...]:
    """What the price or an effect can be set to at this moment."""
    return DANGERS if part == "immune_to" and moment != ALWAYS else CHOICES[part]


def _why_not(kind: Kind, moment: str, effect: str) -> str:
    if effect == "counts_as" and moment != PAY:
        return "counts_as is played by choice, so it needs pay (which may be 0) and no when"
    if effect not in LASTING:
        return f"{effect} cannot happen all the time: add when or pay" if moment == ALWAYS else ""
    if kind in DANGERS:
        return f"{effect} lasts for its player's own turn, but a {kind} is played in a rival's"
    too_late = {
        When.STEAL: ("recruits",),
        When.THREATENED: ("steals", "recruits"),
        When.PLAYED: ("steals", "recruits", "immune_to")
        if kind in _ANSWERS
        else ("recruits",) * (kind is Kind.TREASURE),
    }
    needless = {When.TURN: LASTING, When.STEAL: ("steals",), When.THREATENED: ("immune_to",)}
    for reason, senseless in ((_NEEDLESS, needless), (_TOO_LATE, too_late)):
        if any(when == moment and effect in effects for when, effects in senseless.items()):
            return f'{effect} with when = "{moment}" {reason}'
    return ""


def checked_effects(
    ability: Effects | Mapping[str, object], kind: Kind = Kind.CHARACTER
) -> Effects:
    typed = ability.parts() if isinstance(ability, Effects) else ability
    parts = with_real_keys("part", typed, Effects._fields)
    if always := letters(str(parts.get("when"))) == ALWAYS:
        del parts["when"]
    effects = Effects(**{key: _checked_part(key, value) for key, value in parts.items()})
    if not effects.parts():
        return effects
    if effects.is_always_at_work:
        if MOMENTS[kind] == (When.PLAYED,) and not always:
            effects = effects._replace(when=When.PLAYED)
        elif effects.does == ["rob"] and kind in LAID:  # its owner picks the moment
            effects = effects._replace(pay=0)
    if effects.when is When.PLAYED and kind is Kind.CHARACTER:
        effects = effects._replace(when=When.RECRUITED)
    if fault := _fault(effects, kind):
        raise RulesError(fault)
    return effects


def _checked_part(key: str, value: object) -> Any:
    if key == "when":
        return When(meant("moment", value, When))
    if key == "needs":
        return checked_name("needs", value)
    if key == "counts_as":
        kind = Kind(meant("kind of card", value, Kind))
        if kind not in CHOICES[key]:
            why = "no card to leave on the table" if kind in LAID else "nothing for it to do"
            raise RulesError(f"{key} cannot be {_a(kind)}: there would be {why}")
        return kind
    choices = CHOICES[key]
    if key == "hand_limit" and value == 0:
        raise RulesError("hand_limit says how much higher or lower the limit is, so it cannot be 0")
    if isinstance(choices, range):
        return checked_number(key, value, choices[0], choices[-1])
    word = meant("kind of danger", value, choices)
    return word if word == ROBBERY else Kind(word)


def _fault(effects: Effects, kind: Kind) -> str:
    moment, does = moment_of(effects), effects.does
    if effects.when and effects.pay is not None:
        return "it has both when and pay, but is either set off or paid for"
    if not does:
        return f"it does nothing; give it one of {', '.join(EFFECTS)}"
    if moment not in MOMENTS[kind]:
        return _wrong_moment(kind, moment)
    for effect in does:
        if reason := _why_not(kind, moment, effect):
            return reason
    if effects.immune_to and effects.immune_to not in choices_for(moment, "immune_to"):
        return 'rivals rob in their own turns, so immune_to = "rob" takes neither when nor pay'
    if effects.counts_as in DANGERS and len(does) > 1:
        return f"it counts as a {effects.counts_as} in a rival's turn, when no other effect works"
    if does == ["draw"] and effects.pay is not None and effects.draw > effects.pay:
        return "it draws more than it costs, so it would pay for itself again and again"
    harms = (*HARMS, "hand_limit") if effects.hand_limit < 0 else HARMS
    if (moment == PAY or kind is Kind.EVENT) and all(effect in harms for effect in does):
        return "it only harms its own player, so nobody would choose it; add something to gain"
    return ""


def _wrong_moment(kind: Kind, moment: str) -> str:
    whens = " or ".join(f'"{each}"' for each in MOMENTS[kind] if isinstance(each, When))
    if moment == PAY:
        return f"{_a(kind)} does not stay in play, so cannot be paid; give it discard = N as a cost"
    if moment == ALWAYS:
        return f"{_a(kind)} does not stay in play, so it needs when = {whens}"
    return f'when = "{moment}" is not for {_a(kind)}, which can have {whens}'


def _a(kind: Kind) -> str:
    return f"{'an' if kind[0] in 'AE' else 'a'} {kind}"
