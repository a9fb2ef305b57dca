"""Cards, rules, the state machine, views and records. No input or output."""

from timebandits.engine.core import table as _table
from timebandits.engine.event import Event
from timebandits.engine.game import Game
from timebandits.engine.moves import IllegalMove, Move, Question
from timebandits.engine.rules.cards import CARDS, Ability, Card
from timebandits.engine.rules.effects import Effects, When
from timebandits.engine.rules.kinds import Kind
from timebandits.engine.rules.presets import PRESETS
from timebandits.engine.rules.ruleset import PUBLISHED, Rules, Threats, TieBreak
from timebandits.engine.rules.values import RulesError
from timebandits.engine.sampling import sample_game
from timebandits.engine.view import Player, View

COMPILED = not _table.__file__.endswith((".py", ".pyc"))

__all__ = [
    "CARDS",
    "COMPILED",
    "PRESETS",
    "PUBLISHED",
    "Ability",
    "Card",
    "Effects",
    "Event",
    "Game",
    "IllegalMove",
    "Kind",
    "Move",
    "Player",
    "Question",
    "Rules",
    "RulesError",
    "Threats",
    "TieBreak",
    "View",
    "When",
    "sample_game",
]
