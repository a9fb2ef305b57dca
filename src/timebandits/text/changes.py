"""What an expansion changes, for someone who knows the game: on paper, and on screen."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final

from timebandits.engine import PUBLISHED, Card, Kind, Rules
from timebandits.engine.rules.by_place import ByPlace
from timebandits.text.cards import ability, effect, score_unit, value
from timebandits.text.result import tie_breaks
from timebandits.text.rulebook import (
    Section,
    has_events,
    left_out,
    rulebook,
    starting_crews,
    turn_summary,
)
from timebandits.text.words import capitalised, counted, listed, sentences

_EVENTS: Final = "You may play one Event a turn, before you travel."
_MOST_NAMED: Final = 6  # cards that are taken out


def changes(
    rules: Rules, old: Rules, marks: Sequence[str], take_out: Sequence[Card]
) -> list[Section]:
    """`marks` has the mark on each new card."""
    noun = "card" if all(marks) else "new card"
    new = counted(len(marks), noun) if len(marks) > 1 else noun
    marked = f" marked {listed(dict.fromkeys(marks), 'or')}" if all(marks) else ""
    deck = f"Take out {with_copies(take_out)}. Then shuffle" if take_out else "Shuffle"
    before = _in_short(old)
    changed = (each for each in _in_short(rules) if each not in before)
    crews = [Section("Crews", tuple(_crews(rules)))] if rules.crew else []
    return [Section("Deck", (f"{deck} in the {new}{marked}.",)), *crews, *changed]


def with_copies(cards: Sequence[Card]) -> str:
    """As in "Kevin and Robin Hood (2 copies)"."""
    return listed(f"{it} ({n} copies)" if n > 1 else it for it, n in Counter(cards).items())


def differences(rules: Rules) -> list[str]:
    """From the published game, a line each. `novelties` has what single cards do."""
    before = _rule_lines(PUBLISHED)
    changed = (line for line in _rule_lines(rules) if line not in before)
    return list(filter(None, [*changed, *_crews(rules), *_deck_lines(rules), left_out(rules)]))


def novelties(rules: Rules) -> dict[str, str]:
    """By name, the cards that do something other than in the published game, and what."""
    before = {card.name: _special(card, PUBLISHED) for card in PUBLISHED.cards}
    return {
        card.name: _special(card, rules) or effect(card, rules)
        for card in rules.cards
        if _special(card, rules) != before.get(card.name, "")
    }


def _special(card: Card, rules: Rules) -> str:
    """What sets it apart from a plain card of its kind."""
    return sentences("" if card.value == 1 else f"Worth {value(card)}.", ability(card, rules))


def _rule_lines(rules: Rules) -> list[str]:
    def cards(numbers: Callable[[int], Sequence[int]]) -> str:
        least, *more = sorted({n for players in rules.player_counts for n in numbers(players)})
        if more:
            return f"{least} to {more[-1]} cards, by your place in turn order"
        return counted(least, "card")

    short = {each.title: each.paragraphs[0] for each in _in_short(rules)}
    return [
        short["Winning"],
        f"You draw {counted(rules.draw, 'card')} a turn, not {PUBLISHED.draw}.",
        f"You start with {cards(rules.hand_sizes)}.",
        f"You end your turn with at most {cards(rules.hand_limits)}.",
        short["Danger"],
        f"A Delay costs you {counted(rules.turns_missed, 'turn')}.",
        short["The end"],
        f"Ties go to {tie_breaks(rules)}.",
    ]


def _crews(rules: Rules) -> list[str]:
    return [sentences(f"{crew}.") for crew in starting_crews(rules)]


def _deck_lines(rules: Rules) -> list[str]:
    now, before = (Counter(card.kind for card in each.deck) for each in (rules, PUBLISHED))
    changed = (("more", now - before), ("fewer", before - now))
    kinds = [f"{word} {listed(map(_plural, some))}" for word, some in changed if some]
    lines = [f"The deck has {now.total()} cards, with {', and '.join(kinds)}."] if kinds else []
    if now[Kind.EVENT]:
        lines.append(_EVENTS)
    if 0 < len(rules.remove) <= _MOST_NAMED:
        lines.append(f"Left out: {listed(rules.remove)}.")
    renamed = [f"{it.original} is now {it.name}" for it in rules.change if it.name != it.original]
    return [*lines, f"{listed(renamed)}."] if renamed else lines


def _plural(kind: str) -> str:
    return f"{kind[:-1]}ies" if kind == Kind.ALLY else f"{kind}s"


def _in_short(rules: Rules) -> list[Section]:
    book = {section.title: section.paragraphs for section in rulebook(rules)}

    def numbers(what: str, rule: ByPlace, table: str) -> tuple[str, ...]:
        if isinstance(rule, int):
            return (f"{what} {counted(rule, 'card') if rule else '0 cards'} each.",)
        _, *rows = book[table]
        return (f"{what}, in turn order:", *rows)

    turn = dict(turn_summary(rules, 0))
    end = "round" if rules.last_round else "turn"
    return [
        *([Section("Events", (_EVENTS,))] if has_events(rules) else []),
        Section("Deal", numbers("Deal", rules.deal, "Cards dealt")),
        Section("Luck", (f"Draw {counted(rules.draw, 'card')} a turn.",)),
        Section("Danger", (turn["Danger"],)),
        Section("Delays", (f"Miss {counted(rules.turns_missed, 'turn')}.",)),
        Section("Discard", numbers("Keep at most", rules.hand_limit, "Hand limits")),
        Section("The end", (f"When the deck runs out, finish the {end}.",)),
        Section("Winning", (f"Most {score_unit(rules)}s wins.{_values(rules)}",)),
        Section("Ties", (f"{capitalised(tie_breaks(rules))}.",)),
    ]


def _values(rules: Rules) -> str:
    return " A Treasure is worth 1 unless it says otherwise." if rules.has_values else ""
