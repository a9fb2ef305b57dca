"""What buttons say: each offer as a short command, and the reactions."""

from collections.abc import Sequence
from typing import Final

from timebandits.engine import Card, Effects, Kind, Move, Player, Question, Rules, View, When
from timebandits.engine.moves import LETTING_GO
from timebandits.engine.rules.effects import ROBBERY
from timebandits.text.cards import DANGERS, TIME_OF_LEGENDS, deed, deeds, points, signed
from timebandits.text.prompts import extra_steal_by, penalty
from timebandits.text.words import Voice, listed, with_article

END_TURN: Final = "End turn"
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
    Question.SHED: "Discard",
    Question.SALVAGE: "Take",
}
_PASSES: Final = {
    Question.TRAVEL: "Stay here",
    Question.DESTINATION: f"Go to the {TIME_OF_LEGENDS}",
    Question.RECRUIT: "Recruit nobody",
    Question.STEAL: "Steal nothing",
    Question.THREATEN: "Let them be",
}
_WHEN: Final[dict[When | None, str]] = {  # the rest happen as the card is played
    When.TURN: "each turn",
    When.STEAL: "on stealing",
    When.THREATENED: "when threatened",
    When.UNANSWERED: "if not stopped",
}
# All that one player can say to the others.
REACTIONS: Final = {
    "praise": "Nicely stolen!",
    "dismay": "Curses!",
    "gloat": "Stinking rich!",
    "plea": "Have mercy!",
    "blunder": "I had the map upside down.",
    "sorry": "Nothing personal.",
    "hurry": "History is waiting…",
    "thanks": "Well played!",
}


def label(view: View, move: Move, voice: Voice | None = None) -> str:
    """Of a move that is legal now."""
    card, question = move.card, view.question
    assert question is not None
    if move.rival is not None:
        return f"Rob {_rival(view, move.rival, voice)}: take {view.prize(move.rival)}"
    if card is None:
        return _pass_label(view, question)
    if move.is_use:
        return _use_label(view, card)
    if helper := extra_steal_by(view):
        return f"Steal {card} too, with {helper}"
    if question is Question.TRAVEL and card.kind is Kind.EVENT:
        return f"Play {card}"
    escapes = question is Question.DEFEND and card.kind is Kind.TRAVEL
    return f"{'Escape by' if escapes else _VERBS[question]} {card.name}"


def in_brief(view: View, card: Card) -> str:
    """What sets a card apart from others of its kind, in few enough words for a button."""
    ability, effects = _ability_in_brief(card, view.rules), view.rules.effects(card)
    if effects.does and view.question in (*LETTING_GO, Question.FORFEIT):  # it is no reward
        is_spent = view.question is Question.FORFEIT and effects.is_spent_once_played
        ability = "ability already used" if is_spent else f"ability: {ability}"
    return "; ".join(filter(None, (_worth(view, card), ability)))


def _worth(view: View, card: Card) -> str:
    """To the seat that is asked: a card of a set is worth more beside the rest of it."""
    if card.kind is not Kind.TREASURE or not view.rules.has_values:
        return ""
    is_lost = view.question in (Question.DEFEND, Question.FORFEIT)
    return points((view.loss if is_lost else view.gain)(view.seat, card))


def powers(player: Player, rules: Rules) -> list[str]:
    """The abilities at work on a seat's Location and Treasures, to be shown at that seat."""
    crew, told = {card.name for card in player.crew}, []
    for card in dict.fromkeys(player.in_play):
        effects = rules.effects(card)
        is_at_work = not effects.is_spent_once_played and effects.needs in (None, *crew)
        if card.kind is not Kind.CHARACTER and effects.does and is_at_work:
            told.append(_ability_in_brief(card, rules))
    return told


def _ability_in_brief(card: Card, rules: Rules) -> str:
    effects = rules.effects(card)
    does = [_deed_in_brief(key, effects, card.kind) for key in effects.does]
    if not does:
        return "no ability" if card.kind is Kind.CHARACTER else ""
    words = listed(does) + (f", with {effects.needs} in your crew" if effects.needs else "")
    if effects.pay is not None:
        return f"pay {effects.pay or 'nothing'} to {words}"
    return f"{_WHEN[effects.when]}, {words}" if effects.when in _WHEN else words


def _deed_in_brief(key: str, effects: Effects, kind: Kind) -> str:
    amount, always = getattr(effects, key), effects.is_always_at_work
    match key:
        case "counts_as" if amount in DANGERS:
            return f"threaten with {with_article(amount)}"
        case "counts_as":
            return f"count as {with_article(amount)}"
        case "hand_limit" if always:
            return f"hand limit {signed(f'{amount:+}')}"
        case "immune_to" if always:
            return f"safe from {'robber' if amount == ROBBERY else amount}s"
        case _:
            return deed(key, effects, kind).replace(" of your choice", "")


def phase_label(
    view: View, move: Move, phase: Question, skips_heist: bool, unpaid: Card | None
) -> str:
    """Of a card played in one of the player's own phases, with whatever that gives up."""
    skipped = "the heist" if skips_heist else _skipped(view, phase)
    lost = [each for each in (skipped, unpaid and f"{unpaid}'s extra {phase}") if each]
    words = label(view, move) if phase is view.question else f"{_VERBS[phase]} {move}"
    return f"{words} without {listed(lost, 'or')}" if lost else words


def phase_use_label(view: View, card: Card, phase: Question) -> str:
    words, skipped = _use_label(view, card), _skipped(view, phase)
    return f"{words}, without {skipped}" if skipped else words


def _skipped(view: View, phase: Question) -> str:
    passes_recruiting = phase is Question.STEAL and view.question is Question.RECRUIT
    return "recruiting" if passes_recruiting and _could_recruit(view) else ""


def _could_recruit(view: View) -> bool:
    return any(card.kind is Kind.CHARACTER for card in view.hand)


def heist_label(view: View, moves: Sequence[Move]) -> str:
    location, last = moves[1], moves[-1]
    if last is location:
        return f"Heist: go to {location}, then {'recruit and ' * _could_recruit(view)}steal"
    if last.is_use:
        return f"Heist: go to {location}, and use {last.card} to steal more"
    if last.card and last.card.kind is Kind.CHARACTER:
        return f"Go to {location}: recruit {last}, then steal"
    return f"Heist: steal {last} from {location}"


def _use_label(view: View, card: Card) -> str:
    effects = view.rules.effects(card)
    wanted = deeds(effects)
    if effects.counts_as in DANGERS:
        wanted.insert(0, _deed_in_brief("counts_as", effects, card.kind))
    elif effects.counts_as:
        wanted.insert(0, "Travel" if effects.counts_as is Kind.TRAVEL else "beat it")
    return f"Use {card}: pay {effects.pay or 'nothing'} to {listed(wanted)}"


def _rival(view: View, seat: int, voice: Voice | None) -> str:
    assert view.to_move is not None
    if voice:
        return voice.who(seat)
    distance = (seat - view.to_move) % view.players
    if distance in (1, view.players - 1):
        return f"the player on your {'left' if distance == 1 else 'right'}"
    return f"the player {distance} seats to your left"


def _pass_label(view: View, question: Question) -> str:
    if question is Question.DEFEND:
        return f"Take it: {_at_stake(view)}"
    return _PASSES.get(question, END_TURN)


def _at_stake(view: View) -> str:
    """The penalty, naming what would be lost unless there are many to choose from."""
    assert view.danger is not None and view.turn is not None
    player = view.player(view.turn)
    cards = [
        f"{card} ({worth})" if (worth := _worth(view, card)) else card.name
        for card in dict.fromkeys(player.crew or player.treasures)
    ]
    if view.danger.kind is Kind.DELAY or not cards:
        return penalty(view)
    if len(cards) > (2 if player.crew else 1):
        return penalty(view, "lose one of your crew" if player.crew else "")
    return penalty(view, f"lose {listed(cards, 'or')}")
