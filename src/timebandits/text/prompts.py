"""What a player is being asked, what each answer means, and why a card cannot be played."""

from functools import cache
from typing import Final

from timebandits.engine import Ability, Card, Kind, Move, Question, View
from timebandits.text.cards import (
    DANGERS,
    HEIST_KINDS,
    TIME_OF_LEGENDS,
    any_of,
    beaten_by,
    beats,
    price,
)
from timebandits.text.words import Voice, capitalised, counted, listed, with_article

_VERBS: Final = {
    Question.TRAVEL: "Travel by",
    Question.DESTINATION: "Go to",
    Question.RECRUIT: "Recruit",
    Question.STEAL: "Steal",
    Question.THREATEN: "Threaten with",
    Question.DEFEND: "Beat it with",
    Question.FORFEIT: "Give up",
    Question.DISCARD: "Discard",
    Question.PAY: "Pay with",
}
_PASSES: Final = {
    Question.TRAVEL: "Stay here",
    Question.DESTINATION: f"Go to the {TIME_OF_LEGENDS}",
    Question.RECRUIT: "Recruit nobody",
    Question.STEAL: "Steal nothing",
    Question.THREATEN: "Let them be",
}


def prompt(view: View, voice: Voice) -> str:
    """The question, as put to the seat that must answer it."""
    assert view.question is not None and view.turn is not None
    player = view.player(view.turn)
    match view.question:
        case Question.TRAVEL:
            return "Your turn."
        case Question.DESTINATION:
            return "Where do you go?"
        case Question.RECRUIT if view.arrived and not missing_for_heist(view):
            if all(card.kind is not Kind.CHARACTER for card in view.hand):
                return "Steal a Treasure?"
            return "Recruit a Character before you steal?"
        case Question.RECRUIT:
            return "Recruit a Character?"
        case Question.STEAL if helper := _extra_steal_by(view):
            return f"{helper} lets you steal again. Another Treasure?"
        case Question.STEAL:
            return "Steal a Treasure?"
        case Question.THREATEN:
            return f"Threaten {voice.who(view.turn)}?"
        case Question.DEFEND:
            assert view.danger is not None
            return f"{view.danger}! Answer with {any_of(beaten_by(view.danger.kind))}."
        case Question.FORFEIT:
            return f"Give up {'a Character' if player.crew else 'a Treasure'} to {view.danger}."
        case Question.PAY:
            return f"Pay {counted(view.owed, 'card')} to {view.paying_for}."
        case Question.DISCARD if player.hand_size > player.hand_limit:
            extra = counted(player.hand_size - player.hand_limit, "card")
            return f"Discard {extra}: your hand limit is {player.hand_limit}."
        case Question.DISCARD:
            return "Trade cards before your turn ends?"


def penalty(view: View) -> str:
    """What not answering the danger would cost, as in "miss 2 turns"."""
    assert view.danger is not None and view.turn is not None
    player = view.player(view.turn)
    if view.danger.kind is Kind.DELAY:
        return f"miss {counted(view.rules.turns_missed, 'turn')}"
    if player.crew:
        return "lose a Character"
    return "lose a Treasure" if player.treasures else "lose nothing"


def label(view: View, move: Move) -> str:
    """A legal move as a short command, for a button or a menu."""
    card, question = move.card, view.question
    assert question is not None
    if card is None:
        return _pass_label(view, question)
    if move.is_use:
        gain = {Ability.FIDGIT: "draw 1", Ability.DREAMER: "Travel"}
        wanted = gain.get(card.ability or Ability.STRUTTER, "beat it")
        return f"Use {card}: pay {price(card.ability, view.rules) or 'nothing'} to {wanted}"
    if helper := _extra_steal_by(view):
        return f"Steal {card} too, with {helper}"
    escapes = question is Question.DEFEND and card.kind is Kind.TRAVEL
    return f"{'Escape by' if escapes else _VERBS[question]} {card.name}"


def _pass_label(view: View, question: Question) -> str:
    if question is Question.DEFEND:
        return f"Take it: {penalty(view)}"
    return _PASSES.get(question, "End turn")


def missing_for_heist(view: View) -> list[Kind]:
    """The parts that are not in hand, not played already this turn, and not to be paid for."""
    held = {card.kind for card in view.hand}.union(_played_for_heist(view))
    if Kind.TRAVEL not in held and _travel_for_hire(view):
        held.add(Kind.TRAVEL)
    return [kind for kind in HEIST_KINDS if kind not in held]


def heist_status(view: View) -> str:
    missing = missing_for_heist(view)
    if missing:
        return _still_needed(*missing)
    if _played_for_heist(view):
        return "Your heist is under way."
    if all(card.kind is not Kind.TRAVEL for card in view.hand):
        return f"You hold a heist, if you pay {_travel_for_hire(view)} for the Travel."
    return "You hold a heist."


@cache
def _still_needed(*missing: Kind) -> str:
    return f"For a heist you still need {listed(map(with_article, missing))}."


def _played_for_heist(view: View) -> tuple[Kind, ...]:
    if view.seat != view.turn or view.danger:
        return ()
    if view.question is Question.DESTINATION:
        return (Kind.TRAVEL,)
    if view.arrived and view.question in (Question.RECRUIT, Question.STEAL):
        return (Kind.TRAVEL, Kind.LOCATION)
    paid = view.paying_for
    return (Kind.TRAVEL,) if paid and paid.ability is Ability.DREAMER else ()


def _travel_for_hire(view: View) -> Card | None:
    """A Character in the crew whose price leaves the hand its Location and its Treasure."""
    for card in () if view.seat is None else view.player(view.seat).crew:
        if card.ability is Ability.DREAMER:
            kept = {each.kind for each in view.hand}.intersection(HEIST_KINDS)
            return card if len(view.hand) - len(kept) >= price(card.ability, view.rules) else None
    return None


def why_no_choice(view: View) -> str:
    """For a player whose only answer is to pass."""
    match view.question:
        case Question.TRAVEL:
            return "Nothing to play: you hold no Travel and no Character."
        case Question.DEFEND if view.danger:
            return f"You hold no {listed(beaten_by(view.danger.kind), 'or')}."
        case Question.THREATEN:
            return f"You hold no {listed(DANGERS, 'or')}."
        case _:
            return ""


def _extra_steal_by(view: View) -> Card | None:
    """The Character who allows this steal, if it is not the turn's first."""
    if view.question is not Question.STEAL or not view.table.has_stolen:
        return None
    crew = view.player(view.turn).crew
    return next(card for card in crew if card.ability is Ability.RANDALL)


def why_not(view: View, move: Move) -> str:
    """Why this seat cannot make a move now."""
    card, question = move.card, view.question
    if question is None:
        return "The game is over."
    if view.seat is None or view.to_move != view.seat:
        return "It is not your move."
    if card is None:
        return f"You cannot pass. {prompt(view, Voice(()))}"
    if move.is_use:
        return _why_not_use(view, card, in_play=card in view.player(view.seat).crew)
    if question is Question.FORFEIT:
        lost = "Characters in play" if view.player(view.seat).crew else "stolen Treasures"
        return f"You must give up one of your {lost}."
    if card not in view.hand:
        return f"{card} is not in your hand."
    if view.danger and question is Question.DEFEND:
        needed = any_of(beaten_by(view.danger.kind))
        return capitalised(
            f"{with_article(card.kind)} does not stop {view.danger}: you need {needed}."
        )
    if question is Question.DISCARD:
        return "You discard only when you are over your hand limit."
    if card.kind is Kind.TREASURE and question is Question.RECRUIT and view.arrived:
        return "Recruit a Character or pass first; then you can steal."
    return when_played(card.kind)


@cache
def when_played(kind: Kind) -> str:
    if kind in DANGERS:
        return f"Play a {kind} on the player before you, when their turn is ending."
    match kind:
        case Kind.TRAVEL:
            return f"Play a Travel at the start of your turn, or to escape {any_of(beats(kind))}."
        case Kind.LOCATION:
            return "You reach a Location by playing a Travel first."
        case Kind.TREASURE:
            return "To steal a Treasure, first Travel to a Location in the same turn."
        case Kind.CHARACTER:
            return "You recruit one Character in your turn, after any journey and before stealing."
        case _:
            return f"Keep it until you are threatened by {any_of(beats(kind))}."


def _why_not_use(view: View, card: Card, in_play: bool) -> str:
    cost = price(card.ability, view.rules)
    if not in_play:
        return f"{card} is not in your crew."
    if card.ability not in (Ability.FIDGIT, Ability.STRUTTER, Ability.DREAMER):
        return f"{card} is in your crew, and has no ability that you pay to use."
    if len(view.hand) < cost:
        return f"{card} costs {counted(cost, 'card')}, and you hold {len(view.hand) or 'none'}."
    if card.ability is Ability.FIDGIT:
        if view.deck_size == 0:
            return "The deck is empty, so there is nothing to draw."
        return f"{card} works in your own turn, but not during a journey, payment or forfeit."
    stands_for = Kind.TRAVEL if card.ability is Ability.DREAMER else Kind.SOLUTION
    return f"{card} stands in for a {stands_for}, which cannot be played now."
