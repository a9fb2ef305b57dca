"""What an expansion changes, for someone who has a deck and knows its rules."""

from collections import Counter
from collections.abc import Sequence

from timebandits.engine import Card, Rules
from timebandits.engine.rules.by_place import ByPlace
from timebandits.text.cards import score_unit
from timebandits.text.result import tie_breaks
from timebandits.text.rulebook import Section, rulebook, turn_summary
from timebandits.text.words import capitalised, counted, listed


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
    return [Section("Deck", (f"{deck} in the {new}{marked}.",)), *changed]


def with_copies(cards: Sequence[Card]) -> str:
    """As in "Kevin and Robin Hood (2 copies)"."""
    return listed(f"{it} ({n} copies)" if n > 1 else it for it, n in Counter(cards).items())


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
    return " A Treasure is worth 1 unless it says more." if rules.has_values else ""
