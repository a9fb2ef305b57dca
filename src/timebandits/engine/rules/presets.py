"""Rule sets that have a name. docs/house-rules.md has the measurements behind them."""

from typing import Final

from timebandits.engine.rules.legends import LEGEND_CARDS
from timebandits.engine.rules.ruleset import PUBLISHED, Rules, TieBreak
from timebandits.engine.rules.values import meant

_LATE_TIE_BREAKS: Final = (TieBreak.CHARACTERS, TieBreak.TREASURES_IN_HAND, TieBreak.LATEST)

FAIR: Final = Rules(
    "fair",
    hand_limit={
        2: (5, 6),
        3: (5, 6, 7),
        4: (4, 5, 5, 5),
        5: (4, 5, 6, 7, 7),
        6: (4, 5, 6, 7, 7, 7),
    },
    tie_breaks=_LATE_TIE_BREAKS,
)
QUICK: Final = Rules(
    "quick",
    deal={2: (4, 6), 3: (4, 5, 6), 4: (3, 4, 4, 5), 5: (3, 4, 4, 5, 5), 6: (3, 4, 4, 5, 5, 6)},
    draw=4,
    hand_limit=7,
    tie_breaks=_LATE_TIE_BREAKS,
)
LEGENDS: Final = Rules(
    "legends",
    deal={2: (3, 5)} | {players: (3, 4, 5, 5, 5, 5)[:players] for players in range(3, 7)},
    draw=4,
    add=LEGEND_CARDS,
)

PRESETS: Final[dict[str, Rules]] = {
    rules.name: rules for rules in (PUBLISHED, FAIR, QUICK, LEGENDS)
}


def preset(name: str) -> Rules:
    return PRESETS[meant("preset", name, PRESETS)]
