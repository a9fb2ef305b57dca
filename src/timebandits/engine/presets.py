"""Rule sets that have a name. docs/house-rules.md has the measurements behind them."""

from typing import Final

from timebandits.engine.rule_values import meant
from timebandits.engine.rules import PUBLISHED, Rules

PRESETS: Final[dict[str, Rules]] = {rules.name: rules for rules in (PUBLISHED,)}


def preset(name: str) -> Rules:
    return PRESETS[meant("preset", name, PRESETS)]
