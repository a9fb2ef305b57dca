"""Why a move is a good one, from facts that its player can check on the table."""

from timebandits.engine import Ability, Card, Kind, Move, Question, View
from timebandits.text.cards import DANGERS, HEIST_KINDS, beaten_by, effect
from timebandits.text.prompts import missing_for_heist, penalty
from timebandits.text.words import counted, listed, with_article


def reason(view: View, move: Move) -> str:
    card = move.card
    if card is None:
        return _for_passing(view)
    if move.is_use:
        return _for_using(view, card)
    match view.question:
        case Question.TRAVEL | Question.DESTINATION if view.danger:
            return f"You can spare {card}, and it makes room in your hand."
        case Question.TRAVEL if missing_for_heist(view):
            return "There is nothing to steal yet, but the journey makes room in your hand."
        case Question.TRAVEL:
            return "You hold a Travel, a Location and a Treasure, and only stolen Treasures score."
        case Question.DESTINATION if _held(view, Kind.TREASURE):
            return "You must arrive at a Location to steal this turn."
        case Question.DESTINATION:
            return "At a Location you could steal a Treasure that you draw this turn."
        case Question.RECRUIT:
            shield = "A crew takes blows before your Treasures do"
            return f"{shield}. {card}: {effect(card, view.rules)}" if card.ability else f"{shield}."
        case Question.STEAL:
            return "A Treasure scores only once it is in your pile."
        case Question.THREATEN:
            return _for_threatening(view, card)
        case Question.DEFEND:
            return (
                f"Otherwise you {penalty(view)}, and {card} is the answer that you can best spare."
            )
        case Question.FORFEIT if card.kind is Kind.CHARACTER:
            return f"Of your crew, {card} would do the least for you from here."
        case Question.FORFEIT:
            return "You have no Character to lose, and every Treasure counts the same."
        case _:
            return _for_letting_go(view, card)


def _for_passing(view: View) -> str:
    assert view.turn is not None
    if len(view.legal_moves()) == 1 and view.question is not Question.TRAVEL:
        return "Nothing in your hand can be played here."
    match view.question:
        case Question.TRAVEL if missing := missing_for_heist(view):
            return (
                f"Keep your cards: for a heist you still need {listed(map(with_article, missing))}."
            )
        case Question.TRAVEL:
            return "Your heist can wait: a Treasure in hand is safe from Foes and Gods."
        case Question.DESTINATION if view.danger or not _held(view, Kind.TREASURE):
            return "You could not steal there this turn, so keep your Location for a heist."
        case Question.THREATEN:
            victim = view.player(view.turn)
            if not victim.crew and not victim.treasures:
                return "They have no Character or Treasure to lose yet, so save your dangers."
            return "Save your dangers for a moment when they will hurt more."
        case Question.DEFEND:
            return f"You would {penalty(view)}, which costs less than the cards that would stop it."
        case _:
            return "Your cards are worth more in your hand for now."


def _for_using(view: View, card: Card) -> str:
    if card.ability is Ability.FIDGIT:
        wanted = beaten_by(view.danger.kind) if view.danger else missing_for_heist(view)
        odds = sum(each.kind in wanted for each in view.unseen)
        if not odds:
            return "You hold cards that you can spare, so trade them for a new one."
        seen = f"{odds} of the {counted(len(view.unseen), 'card')} that you have not seen"
        return f"Trade spare cards for a new one: {seen} would help."
    if view.danger:
        return f"Otherwise you {penalty(view)}, which costs more than the cards that you can spare."
    return f"{card} can supply the Travel for your journey."


def _for_threatening(view: View, card: Card) -> str:
    assert view.turn is not None
    victim = view.player(view.turn)
    stoppers = sum(each.kind in beaten_by(card.kind) for each in view.unseen)
    odds = f"{stoppers} of the {counted(len(view.unseen), 'unseen card')} could stop it"
    if card.kind is Kind.DELAY and not (view.deck_size and view.rules.turns_missed):
        return "They would miss no turn, so this only takes a card out of your hand."
    if card.kind is Kind.DELAY:
        return f"Missed turns mean fewer cards for them and more for you; {odds}."
    if victim.crew:
        return f"It costs them an answer or a Character; {odds}."
    if victim.treasures:
        return f"They have no crew to shield their Treasure; {odds}."
    return "They have nothing to lose, but it makes room in your hand."


def _for_letting_go(view: View, card: Card) -> str:
    if _held(view, card.kind) > 1:
        return f"You hold another {card.kind}, so you can best spare {card}."
    if card.kind in HEIST_KINDS and (missing := missing_for_heist(view)):
        return f"{card} is far from a heist: you still need {listed(map(with_article, missing))}."
    if card.kind in DANGERS:
        return f"Your other cards will do more for you than {card} would do against them."
    return f"Of the cards in your hand, {card} is the least likely to change the result."


def _held(view: View, kind: Kind) -> int:
    return sum(card.kind is kind for card in view.hand)
