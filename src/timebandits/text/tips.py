"""Coaching for a first game: each lesson comes when it can be used."""

from typing import Final, NamedTuple

from timebandits.engine import Kind, Question, View
from timebandits.text.cards import DANGERS, HEIST, TIME_OF_LEGENDS, any_of, beaten_by
from timebandits.text.prompts import heist_status, missing_for_heist, penalty
from timebandits.text.result import tie_breaks

GAME_OVER: Final = "The deck is empty, and the game is over."


class Tip(NamedTuple):
    id: str
    text: str


_AIM: Final = Tip("aim", f"Steal the most Treasures to win. {HEIST}.")


def tip(view: View) -> Tip | None:
    if view.seat is None or view.is_over:
        return None
    return (_when_asked if view.to_move == view.seat else _when_waiting)(view, view.seat)


def _when_waiting(view: View, seat: int) -> Tip | None:
    if view.player(seat).turns_to_miss:
        return Tip("trapped", "While trapped you draw nothing, but you can still threaten.")
    if view.deck_size <= view.players * view.rules.draw:
        ties = tie_breaks(view.rules)
        return Tip("ending", f"The game ends when the deck runs out. Ties go to {ties}.")
    if all(event.turn != seat for event in view.history):
        return _AIM
    return None


def _when_asked(view: View, seat: int) -> Tip | None:
    held = {card.kind for card in view.hand}
    match view.question:
        case Question.TRAVEL if not missing_for_heist(view):
            return Tip("heist", f"{HEIST}, and you hold all three. One tap plays it.")
        case Question.TRAVEL if not view.history:  # the first player has had no wait to read it in
            return _AIM
        case Question.TRAVEL if Kind.CHARACTER in held:
            return Tip("crew", "Recruit a Character: your crew breaks ties and guards your loot.")
        case Question.TRAVEL:
            return Tip("collect", f"{HEIST}. {heist_status(view)} Keep the parts that you have.")
        case Question.RECRUIT if view.arrived and Kind.CHARACTER in held:
            return Tip("recruit", "Recruit first: you can still steal afterwards.")
        case Question.DESTINATION if view.danger:
            return Tip("escape", f"You got away. The {TIME_OF_LEGENDS} costs you no Location.")
        case Question.THREATEN if held.intersection(DANGERS):
            return Tip("threaten", "You may play a danger on the player whose turn is ending.")
        case Question.THREATEN:
            return Tip("peace", f"With {any_of(DANGERS)} in hand, you could threaten them now.")
        case Question.DEFEND if view.danger:
            answer = any_of(beaten_by(view.danger.kind))
            return Tip("defend", f"Stop it with {answer}, or else {penalty(view)}.")
        case Question.FORFEIT:
            return Tip("forfeit", "Characters are lost before Treasures, so a crew is a shield.")
        case Question.DISCARD if len(view.hand) > view.player(seat).hand_limit:
            return Tip("discard", "Keep the parts of a heist, and something to stop a danger.")
        case Question.PAY:
            return Tip("pay", "Pay with the cards that you need least.")
        case _:
            return None
