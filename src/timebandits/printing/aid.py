"""The player aid: a turn, the dangers and the ending, on one card."""

from timebandits.art.faces import card_svg
from timebandits.art.fonts import BOLD, REGULAR, TITLE
from timebandits.art.kinds import badge
from timebandits.art.lettering import Box, lettered
from timebandits.art.palette import INK, inks
from timebandits.art.svg import tag
from timebandits.engine import Card, Rules
from timebandits.text.cards import DANGERS, HEIST, effect, remedy, score_unit
from timebandits.text.result import tie_breaks
from timebandits.text.rulebook import PLACES, turn_summary


def aid_svgs(rules: Rules, ink_saver: bool) -> list[str]:
    """One for each seat. If hand limits go by place in turn order, each is for one place."""
    places = (seat % max(rules.player_counts) for seat in range(len(PLACES)))
    return [_aid(rules, place, ink_saver) for place in places]


def _aid(rules: Rules, place: int, ink_saver: bool) -> str:
    ink = inks(ink_saver)
    alike = all(len(set(rules.hand_limits(players))) == 1 for players in rules.player_counts)
    title = "Your Turn" if alike else f"Your Turn: {PLACES[place]} to Play"
    winning = f"Most {score_unit(rules)}s wins. Ties go to {tie_breaks(rules)}."
    return card_svg(
        ink.ground,
        tag("rect", x=8, y=8, width=236, height=336, rx=6, fill=ink.panel, stroke=ink.metal),
        lettered(title, Box(16, 13, 220, 24), TITLE, 19, INK),
        *_phases(rules, place),
        lettered(HEIST, Box(16, 157, 220, 20), BOLD, 13, INK),
        *_dangers(rules),
        lettered(winning, Box(16, 302, 220, 38), REGULAR, 12, INK),
        tag("path", d="M16 38h220M16 156h220M16 178h220M16 300h220", stroke=ink.metal),
    )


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
