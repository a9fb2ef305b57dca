"""What each card does under the rules in force: the same words on screen and on paper."""

from functools import cache
from typing import Final

from timebandits.engine import Card, Effects, Kind, Rules, When
from timebandits.engine.rules import kinds
from timebandits.engine.rules.effects import HARMS, ROBBERY
from timebandits.text.words import capitalised, counted, listed, sentences, with_article

TIME_OF_LEGENDS: Final = "Time of Legends"
HEIST: Final = "Travel + Location + Treasure = a heist"
MINUS: Final = "\N{MINUS SIGN}"
HEIST_KINDS: Final = (Kind.TRAVEL, Kind.LOCATION, Kind.TREASURE)
DANGERS: Final = kinds.DANGERS
OCCASIONS: Final = {
    When.RECRUITED: "On joining your crew",
    When.TURN: "As your turn begins",
    When.STEAL: "When you steal",
    When.THREATENED: "When you are threatened",
    When.PLAYED: "When you play it",
    When.UNANSWERED: "If it is not stopped",
}
_ON_PLAYING: Final = {Kind.LOCATION: "When you arrive", Kind.TREASURE: "When you steal it"}
WHILE_LAID: Final = {
    Kind.LOCATION: "While you are here",
    Kind.TREASURE: "While it is in your pile",
}


def beaten_by(danger: Kind) -> tuple[Kind, ...]:
    """The kinds that answer a danger; none for a card that is no danger."""
    return kinds.ANSWERS.get(danger, ())


def beats(kind: Kind) -> tuple[Kind, ...]:
    return tuple(danger for danger in DANGERS if kind in beaten_by(danger))


@cache
def any_of(some: tuple[Kind, ...]) -> str:
    """As in "a Foe or Delay"."""
    return with_article(listed(some, "or"))


def effect(card: Card, rules: Rules) -> str:
    """What the card does. For a danger, `remedy` says what beats it."""
    own = own_words(card, rules)
    return f"{_as_its_kind(card, rules, bool(own))} {own}".strip()


def own_words(card: Card, rules: Rules) -> str:
    """The end of `effect`: what not every card of its kind does."""
    return " ".join(filter(None, (ability(card, rules), card.paper_text)))


def _as_its_kind(card: Card, rules: Rules, says_more: bool) -> str:
    match card.kind:
        case Kind.CHARACTER | Kind.EVENT if says_more:
            return ""
        case Kind.CHARACTER:  # a rule can also set a published number to none
            return "No ability, but a danger takes crew before Treasure."
        case Kind.TRAVEL:
            return f"Go to a Location, or escape {any_of(beats(card.kind))}."
        case Kind.LOCATION if says_more:
            return "Arrive by Travel, then steal."
        case Kind.LOCATION:
            return "Arrive by Travel, then steal a Treasure that turn."
        case Kind.TREASURE if isinstance(card.value, tuple):
            return f"A set: {_of_a_set(card)}."
        case Kind.TREASURE if says_more:
            return f"Worth {points(card.worth())}." if rules.has_values or card.value != 1 else ""
        case Kind.TREASURE if rules.has_values:
            return f"Worth {points(card.worth())}. Steal it on arriving at a Location."
        case Kind.TREASURE:
            return "Steal it on arriving at a Location. Most Treasures wins."
        case Kind.FOE | Kind.GOD:
            return "Its victim loses a Character or, with none, a Treasure."
        case Kind.DELAY if not rules.turns_missed:
            return "Its victim loses nothing, under these rules."
        case Kind.DELAY:
            return f"Its victim misses {counted(rules.turns_missed, 'turn')}."
        case _:
            return f"Beats {any_of(beats(card.kind))}."


def remedy(card: Card) -> str:
    """What beats a danger; empty for any other card."""
    answers = beaten_by(card.kind)
    return f"Beaten by {listed(answers, 'or')}." if answers else ""


def rules_text(card: Card, rules: Rules) -> str:
    return f"{effect(card, rules)} {remedy(card)}".strip()


def score(number: int, rules: Rules) -> str:
    """As in "3 Treasures" or, where they differ in value, "3 points"."""
    return points(number) if rules.has_values else counted(number, score_unit(rules))


def points(number: int) -> str:
    return f"{MINUS * (number < 0)}{counted(abs(number), 'point')}"


def signed(number: object) -> str:
    """With a real minus sign below zero."""
    return str(number).replace("-", MINUS)


def value(card: Card) -> str:
    """Of a Treasure: "2 points", or "1, 3 or 6 points as a set"."""
    if isinstance(card.value, int):
        return points(card.value)
    return f"{listed(_set_values(card), 'or')} points as a set"


def _of_a_set(card: Card) -> str:
    values = _set_values(card)
    sizes = listed(range(1, len(values) + 1), "or") if len(values) <= 4 else f"1 to {len(values)}"
    return f"{sizes} of these score {listed(values, 'or')} points"


def _set_values(card: Card) -> list[str]:
    return [signed(card.worth(held + 1)) for held in range(card.copies)]


def is_a_dud(card: Card) -> bool:
    """A Treasure that loses points and does nothing else: it is no reason for a heist."""
    return isinstance(card.value, int) and card.value < 0 and not card.ability


def score_unit(rules: Rules) -> str:
    return "point" if rules.has_values else "Treasure"


def price(card: Card, rules: Rules) -> int:
    """The cards that `use` costs; 0 for an ability that is not used."""
    return rules.effects(card).pay or 0


def deeds(effects: Effects, kind: Kind | None = None) -> list[str]:
    """Each effect but `counts_as`, as it follows "pay to" or "when ...,"."""
    return [deed(key, effects, kind) for key in effects.does if key != "counts_as"]


def deed(key: str, effects: Effects, kind: Kind | None = None) -> str:
    amount, is_paid = getattr(effects, key), effects.pay is not None
    always = effects.is_always_at_work
    on_victim = effects.when is When.UNANSWERED
    match key:
        case "draw":
            return f"draw {amount if effects.pay else counted(amount, 'card')}"
        case "hand_limit" if always:
            return f"your hand limit is {abs(amount)} {'higher' if amount > 0 else 'lower'}"
        case "hand_limit" if amount < 0:
            return f"keep {counted(-amount, 'card')} fewer this turn"
        case "hand_limit":
            return f"keep {counted(amount, 'more card')} this turn"
        case "steals":
            loot = "a second Treasure" if amount == 2 else f"up to {amount} Treasures"
            return f"steal {loot} in {'each' if always else 'this'} heist"
        case "recruits":
            return f"recruit up to {amount} Characters {'each' if always else 'this'} turn"
        case "immune_to" if amount == ROBBERY:
            return "nobody can rob you"
        case "immune_to" if always:
            return f"no {amount} can threaten you"
        case "immune_to":
            return (
                f"beat {with_article(amount)}" if is_paid else f"be safe from {amount}s this turn"
            )
        case "rob":
            once = " (once a turn)" if effects.when is When.STEAL else ""
            loot = "a rival of a Treasure" if amount == 1 else f"rivals of {amount} Treasures"
            return f"rob {loot}{once}"
        case "rivals_discard":
            return f"make each rival discard {counted(amount, 'card')}"
        case "salvage":
            cards = "a card" if amount == 1 else f"{amount} cards"
            return f"take {cards} of your choice from the discards"
        case "discard" if on_victim:
            return f"its victim also discards {counted(amount, 'card')}"
        case "discard":
            then = "then " if effects.draw or effects.salvage else ""
            return f"{then}discard {counted(amount, 'card')}"
        case "miss" if on_victim:
            is_more = kind is Kind.DELAY
            who = "" if effects.discard else "its victim " if is_more else "its victim also "
            return f"{who}misses {counted(amount, 'more turn' if is_more else 'turn')}"
        case "miss":
            return f"miss {counted(amount, 'turn')}"
        case "rivals_miss":
            return f"make each rival miss {counted(amount, 'turn')}"
    raise AssertionError(f"the effect {key} has no words")


def ability(card: Card, rules: Rules) -> str:
    """What a card does beyond its kind; empty if nothing."""
    effects = rules.effects(card)
    if not effects.does:
        return ""
    words = _ability(effects, card.kind)
    if card.kind in WHILE_LAID and effects.when is not When.PLAYED:
        lasting = effects.is_always_at_work
        words = f"{listed(deeds(effects))}." if lasting else words[0].lower() + words[1:]
        words = f"{WHILE_LAID[card.kind]}{',' if lasting else ':'} {words}"
    # Any card but an Event can be played without them.
    needs = "Needs" if card.kind is Kind.EVENT else "This ability needs"
    return f"{words} {needs} {effects.needs} in your crew." if effects.needs else words


def in_play_ability(card: Card, rules: Rules) -> str:
    """The same, unless it was spent as the card was played."""
    return "" if rules.effects(card).is_spent_once_played else ability(card, rules)


def _ability(effects: Effects, kind: Kind) -> str:
    does = deeds(effects, kind)
    if effects.when is When.UNANSWERED and set(effects.does) - set(HARMS):
        does[0] = f"you {does[0]}"  # as opposed to its victim
    if kind is Kind.EVENT:
        return f"{capitalised(listed(does))}."
    if effects.when is When.PLAYED and kind in _ON_PLAYING:
        return f"{_ON_PLAYING[kind]}, {listed(does)}."
    if effects.when:
        return f"{OCCASIONS[effects.when]}, {listed(does)}."
    if effects.pay is None:
        return sentences(*(f"{each}." for each in does))
    pay = f"pay {counted(effects.pay, 'card')} from your hand"
    if effects.counts_as in DANGERS:
        threat = f"threaten a rival with {with_article(effects.counts_as or '')}"
        words = f"{pay} to {threat}" if effects.pay else f"{threat} at no cost"
    elif effects.counts_as:
        stands_for = with_article(effects.counts_as)
        words = (
            f"{pay} in place of {stands_for}" if effects.pay else f"use as {stands_for} at no cost"
        )
        words += f", and {listed(does)}" if does else ""
    else:
        words = f"{pay} to {listed(does)}" if effects.pay else f"you may {listed(does)}"
    return f"Once in your turn, {words}." if effects.is_once_a_turn else f"{capitalised(words)}."
