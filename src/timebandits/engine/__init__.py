"""Cards, rules, the state machine, views and records. No input or output."""

from timebandits.engine import table as _table
from timebandits.engine.cards import CARDS, Ability, Card, Kind
from timebandits.engine.event import Event
from timebandits.engine.game import Game
from timebandits.engine.moves import IllegalMove, Move, Question
from timebandits.engine.presets import PRESETS
from timebandits.engine.rule_values import RulesError
from timebandits.engine.rules import PUBLISHED, Rules, TieBreak
from timebandits.engine.sampling import sample_game
from timebandits.engine.view import Player, View

COMPILED = not _table.__file__.endswith(".py")

__all__ = [
    "CARDS",
    "COMPILED",
    "PRESETS",
    "PUBLISHED",
    "Ability",
    "Card",
    "Event",
    "Game",
    "IllegalMove",
    "Kind",
    "Move",
    "Player",
    "Question",
    "Rules",
    "RulesError",
    "TieBreak",
    "View",
    "sample_game",
]
