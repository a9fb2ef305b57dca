"""Cards that are no part of the deck: the player aid, and the one that says what changes."""

from collections.abc import Sequence
from typing import Final

from timebandits.art.faces import card_svg
from timebandits.art.fonts import BOLD, ITALIC, REGULAR, TITLE
from timebandits.art.kinds import badge
from timebandits.art.lettering import Box, lettered, wrapped
from timebandits.art.palette import INK, SEPIA, inks
from timebandits.art.svg import tag
from timebandits.engine import Card, Rules
from timebandits.engine.names import isolated
from timebandits.printing.copies import Copy, cards_to_take_out
from timebandits.text.cards import DANGERS, HEIST, effect, remedy, score_unit
from timebandits.text.changes import changes
from timebandits.text.result import tie_breaks
from timebandits.text.rulebook import PLACES, Section, turn_summary
from timebandits.text.words import capitalised

_CHANGES: Final = Box(71, 67, 168, 253)  # the text, with its headings to the left
_LINE: Final = 1.15
_GAP: Final = 0.7  # between sections, in ems


def aid_svgs(rules: Rules, ink_saver: bool) -> list[str]:
    """One for each seat. If hand limits go by place in turn order, each is for one place."""
    places = (seat % max(rules.player_counts) for seat in range(len(PLACES)))
    return [_aid(rules, place, ink_saver) for place in places]


def _aid(rules: Rules, place: int, ink_saver: bool) -> str:
    ink = inks(ink_saver)
    alike = all(len(set(rules.hand_limits(players))) == 1 for players in rules.player_counts)
    title = "Your Turn" if alike else f"Your Turn: {PLACES[place]} to Play"
    winning = f"Most {score_unit(rules)}s wins. Ties go to {tie_breaks(rules)}."
    return _panel_card(
        ink_saver,
        lettered(title, Box(16, 13, 220, 24), TITLE, 19, INK),
        *_phases(rules, place),
        lettered(HEIST, Box(16, 157, 220, 20), BOLD, 13, INK),
        *_dangers(rules),
        lettered(winning, Box(16, 302, 220, 38), REGULAR, 12, INK),
        tag("path", d="M16 38h220M16 156h220M16 178h220M16 300h220", stroke=ink.metal),
    )


def _panel_card(ink_saver: bool, *drawings: str) -> str:
    ink = inks(ink_saver)
    panel = tag("rect", x=8, y=8, width=236, height=336, rx=6, fill=ink.panel, stroke=ink.metal)
    return card_svg(ink.ground, panel, *drawings)


def _phases(rules: Rules, place: int) -> list[str]:
    parts = []
    for row, (phase, line) in enumerate(turn_summary(rules, place)):
        y = 43 + 18 * row
        parts += [
            lettered(phase, Box(16, y, 42, 18), BOLD, 12, INK, centred=False),
            lettered(line, Box(59, y, 180, 18), REGULAR, 11, INK, centred=False),
        ]
    return parts


def _dangers(rules: Rules) -> list[str]:
    parts = []
    for row, kind in enumerate(DANGERS):
        y, card = 183 + 38 * row, Card(kind, kind)
        parts += [
            badge(kind, 28, y + 12, 21),
            lettered(kind, Box(13, y + 23, 30, 13), BOLD, 11, INK),
            lettered(remedy(card), Box(47, y, 192, 13), BOLD, 11, INK, centred=False),
            lettered(
                effect(card, rules), Box(47, y + 12, 192, 25), REGULAR, 11, INK, centred=False
            ),
        ]
    return parts


def changes_svgs(
    copies: Sequence[Copy], rules: Rules, have: Rules, ink_saver: bool = False
) -> list[str]:
    """As few cards as will hold it, which is nearly always one, in the largest type that fits."""
    take_out = cards_to_take_out(rules, have)
    marks = [copy.mark for copy in copies]
    names = {*marks, *map(str, take_out)}
    sections = [
        Section(title, tuple(isolated(words, names) for words in paragraphs))
        for title, paragraphs in changes(rules, have, marks, take_out)
    ]
    metal = inks(ink_saver).metal
    cards = min((_set_in(sections, size, metal) for size in range(14, 10, -1)), key=len)
    return [
        _panel_card(
            ink_saver,
            lettered(capitalised(rules.name), Box(18, 14, 216, 30), TITLE, 25, INK),
            lettered("What changes", Box(18, 42, 216, 17), ITALIC, 14, SEPIA),
            *parts,
            tag("path", d="M16 62h220M16 322h220", stroke=metal),
            lettered(
                "Keep this card out of the deck." if number == len(cards) else "See the next card.",
                Box(18, 325, 216, 15),
                ITALIC,
                12,
                SEPIA,
            ),
        )
        for number, parts in enumerate(cards, 1)
    ]


def _set_in(sections: Sequence[Section], size: float, metal: str) -> list[list[str]]:
    """The parts of each card that the sections fill."""
    cards: list[list[str]] = [[]]
    left, top, width, height = _CHANGES
    y, step = top, size * _LINE
    for title, paragraphs in sections:
        lines = [line for words in paragraphs for line in wrapped(words, REGULAR, size, width)]
        needed = step * len(lines)
        if y > top and y + needed > top + height and needed <= height:
            cards, y = [*cards, []], top
        if y > top:
            rule = f"M16 {y - size * _GAP / 2:.1f}h220"
            cards[-1].append(tag("path", d=rule, stroke=metal, stroke_width=0.4))
        for row, line in enumerate(lines):
            if y + step > top + height:
                cards, y = [*cards, []], top
            if not row or y == top:
                heading = Box(16, y, left - 19, step)
                cards[-1].append(lettered(title, heading, BOLD, size, INK, centred=False))
            box = Box(left, y, width, step)
            cards[-1].append(lettered(line, box, REGULAR, size, INK, centred=False))
            y += step
        y += size * _GAP
    return cards
