"""Warnings before a legal move that is nearly always a slip."""

from timebandits.engine import Ability, Kind, Move, Question, View
from timebandits.engine.core.packed import PASS, has
from timebandits.engine.core.table import ASK_FORFEIT
from timebandits.engine.rules.roles import TREASURE
from timebandits.text.cards import TIME_OF_LEGENDS
from timebandits.text.prompts import missing_for_heist, penalty
from timebandits.text.words import listed, with_article


def warning(view: View, move: Move) -> str:
    """Empty for a move that needs none."""
    card, question = move.card, view.question
    if card is None:
        return _on_passing(view, missing_for_heist(view))
    if question is Question.TRAVEL and (
        card.kind is Kind.TRAVEL or card.ability is Ability.DREAMER
    ):
        missing = missing_for_heist(view)
        if lacking := [with_article(kind) for kind in missing if kind is not Kind.TRAVEL]:
            return f"Without {listed(lacking)} in hand, this journey has nothing to steal."
    if question is Question.DESTINATION and view.danger:
        return f"You cannot steal after an escape, so this spends {card} for nothing."
    return ""


def _on_passing(view: View, missing: list[Kind]) -> str:
    if view.question is Question.DEFEND and _would_hurt(view):
        answers = [move for move in view.legal_moves() if move.card and not move.is_use]
        if answers:
            return f"You will {penalty(view)}, though {answers[0]} would stop it."
    can_steal = view.arrived and has(view.packed_hand, TREASURE)
    if view.question in (Question.RECRUIT, Question.STEAL) and can_steal:
        return "You can still steal a Treasure this turn."
    if view.question is Question.DESTINATION and not view.danger and {*missing} <= {Kind.TRAVEL}:
        return f"There is nothing to steal in the {TIME_OF_LEGENDS}, and you hold a Location."
    if view.question is Question.TRAVEL and not missing:
        return "You hold a whole heist, and would end your turn without it."
    return ""


def _would_hurt(view: View) -> bool:
    assert view.danger is not None
    if view.danger.kind is Kind.DELAY:
        return view.rules.turns_missed > 0 and view.deck_size > 0
    table = view.table.copy()
    table.play(PASS)
    return table.question == ASK_FORFEIT
