"""Coaching for a first game: each lesson comes when it can be used.

A tip teaches a rule and never picks a move, so it cannot contradict a hint.
"""

from typing import Final, NamedTuple

from timebandits.coach.reasons.facts import SHIELD, Facts
from timebandits.engine import Kind, Question, TieBreak, View
from timebandits.text.cards import DANGERS, HEIST, TIME_OF_LEGENDS, any_of, beaten_by
from timebandits.text.prompts import heist_status, penalty
from timebandits.text.result import aim, tie_breaks
from timebandits.text.words import capitalised

_SHIELD: Final = capitalised(SHIELD)


class Tip(NamedTuple):
    id: str
    text: str


def _aim(view: View, held: str = "") -> Tip:
    return Tip("aim", f"{aim(view.rules)} {HEIST}{held}.")


def _has_yet_to_play(view: View) -> bool:
    return all(event.turn != view.seat for event in view.history)


def tip(view: View) -> Tip | None:
    if view.seat is None or view.is_over:
        return None
    return _when_asked(view) if view.to_move == view.seat else _when_waiting(view, view.seat)


def _when_waiting(view: View, seat: int) -> Tip | None:
    if view.player(seat).turns_to_miss:
        return Tip("trapped", "While trapped you draw nothing, but you can still threaten.")
    if view.deck_size <= view.players * view.rules.draw:
        ties = tie_breaks(view.rules)
        ends = "with the round in which" if view.rules.last_round else "when"
        return Tip("ending", f"The game ends {ends} the deck runs out. Ties go to {ties}.")
    if _has_yet_to_play(view):
        return _aim(view)
    return None


def _when_asked(view: View) -> Tip | None:
    facts = Facts(view)
    held = facts.held
    match view.question:
        case Question.TRAVEL if facts.dud:
            return None
        case Question.TRAVEL if _has_yet_to_play(view):  # the wait for it is often over at once
            return _aim(view, "" if facts.missing else ", and you hold all three")
        case Question.TRAVEL if not facts.missing:
            later = " Play it now, or keep it." if facts.can_steal_later(held) else ""
            later = " This is your last turn." if facts.is_plain and not facts.has_a_turn else later
            return Tip("heist", f"{HEIST}, and you hold all three.{later}")
        case Question.TRAVEL if held[Kind.CHARACTER]:
            ties = ", and a crew breaks ties" if facts.breaks_ties(TieBreak.CHARACTERS) else ""
            return Tip("crew", f"You may recruit a Character. {_SHIELD}{ties}.")
        case Question.TRAVEL if facts.no_more_heists:
            return None
        case Question.TRAVEL if facts.can_steal_now:
            return Tip("collect", f"{HEIST}. You can pay {facts.stand_in} for the Travel.")
        case Question.TRAVEL if held[Kind.TRAVEL]:  # the question itself says what is missing
            return Tip("collect", f"{HEIST}, all played in one turn.")
        case Question.TRAVEL:
            return Tip("collect", f"{HEIST}. {heist_status(view)}")
        case Question.RECRUIT if view.arrived and held[Kind.CHARACTER] and held[Kind.TREASURE]:
            return Tip("recruit", "If you recruit first, you can still steal afterwards.")
        case Question.DESTINATION if view.danger:
            return Tip("escape", f"You got away. The {TIME_OF_LEGENDS} costs you no Location.")
        case Question.THREATEN if len(view.legal_moves()) > 1:
            return Tip("threaten", "You may play a danger on the player whose turn is ending.")
        case Question.THREATEN if not any(facts.effects(c).immune_to for c in view.at_work):
            return Tip("peace", f"With {any_of(DANGERS)} in hand, you could threaten them now.")
        case Question.DEFEND if view.danger:
            kind, answer = view.danger.kind, any_of(beaten_by(view.danger.kind))
            if not (facts.answers(kind) or facts.guard(kind)):
                return Tip("undefended", f"With {answer} in hand, you could stop it.")
            return Tip("defend", f"You may stop it with {answer}, or take it and {penalty(view)}.")
        case Question.FORFEIT:
            return Tip("forfeit", f"{_SHIELD}.")
        case Question.DISCARD if facts.over_limit:
            return Tip("discard", "Cards over your hand limit go at the end of your turn.")
        case Question.PAY:
            return Tip("pay", "Any cards from your hand will do as payment.")
        case _:
            return None
