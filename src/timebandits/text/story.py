"""What happened, in sentences that everyone at the table may read."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final

from timebandits.engine import Card, Event, Kind, Question, Rules, View, When
from timebandits.engine.moves import LETTING_GO
from timebandits.engine.rules.effects import HARMS
from timebandits.text.cards import DANGERS, TIME_OF_LEGENDS, deed, deeds, value
from timebandits.text.words import Voice, counted, listed, with_article

# Effects that have sentences of their own, as cards are drawn or questions answered.
_TOLD_APART: Final = ("draw", "salvage", "rob", "rivals_discard", "discard", "counts_as")


class Moment(StrEnum):
    """The kinds of move that a table marks."""

    HEIST = "heist"
    ROBBERY = "robbery"
    THREAT = "threat"
    BLOCK = "block"
    TRAP = "trap"
    LOSS = "loss"


def moment(event: Event, rules: Rules) -> Moment | None:
    sets_a_trap = any(it.miss or it.rivals_miss for it in map(rules.effects, event.causes.set_off))
    return _of_the_move(event, rules) or (Moment.TRAP if sets_a_trap else None)


def _of_the_move(event: Event, rules: Rules) -> Moment | None:
    move, question = event.move, event.question
    if event.taken:
        return Moment.ROBBERY
    if move.card is None:
        return Moment.TRAP if _is_trapped(event, rules) else None
    if question is Question.THREATEN:
        return Moment.THREAT
    if move.is_use:
        effects = rules.effects(move.card)
        beats_it = question is Question.DEFEND and (effects.counts_as or effects.immune_to)
        return Moment.BLOCK if beats_it else None
    played = {
        Question.STEAL: Moment.HEIST,
        Question.DEFEND: Moment.BLOCK,
        Question.FORFEIT: Moment.LOSS,
    }
    return played.get(question)


def is_routine(event: Event) -> bool:
    """A discard, a payment or a pass that changes nothing: it is for the log, and is no news."""
    if event.move.is_pass:
        return event.question not in (Question.DESTINATION, Question.DEFEND)
    return event.question in LETTING_GO and not event.move.is_use


def recap(event: Event, rules: Rules, voice: Voice) -> str:
    """For someone who looked away. Empty unless a score, a crew or the turns to miss changed."""
    told = [_recap_of_the_move(event, rules, voice)]
    for card in event.causes.set_off:
        effects = rules.effects(card)
        owner = event.next_turn if effects.when is When.TURN else _owner(card, event)
        assert owner is not None
        if effects.miss:
            victim = event.turn if effects.when is When.UNANSWERED else owner
            told.append(f"{card} trapped {voice.who(victim)}.")
        if effects.rivals_miss:
            told.append(f"{card} trapped everyone but {voice.who(owner)}.")
    return " ".join(filter(None, told))


def _recap_of_the_move(event: Event, rules: Rules, voice: Voice) -> str:
    who, card = voice.subject(event.seat), event.taken or event.move.card
    match _of_the_move(event, rules):
        case Moment.HEIST if card:
            return f"{who} stole {with_points(card, rules)}."
        case Moment.ROBBERY if card and event.move.rival is not None:
            return f"{who} robbed {voice.who(event.move.rival)} of {with_points(card, rules)}."
        case Moment.LOSS if card:
            return f"{who} lost {with_points(card, rules)}."
        case Moment.TRAP:
            return f"{voice.does(event.seat, 'was', 'were')} trapped."
        case _:
            return ""


def with_points(card: Card, rules: Rules) -> str:
    """Its name, and what it is worth if it is a Treasure and Treasures differ."""
    if card.kind is not Kind.TREASURE or not rules.has_values:
        return card.name
    return f"{card} ({value(card) if isinstance(card.value, int) else 'part of a set'})"


def opening(view: View, voice: Voice) -> str:
    first = view.height_order[0]
    if first in voice.by_lot:
        return f"{voice.does(first, 'is', 'are')} first to play, by lot."
    return f"{voice.does(first, 'is', 'are')} the shortest, and so first to play."


def tell(event: Event, rules: Rules, voice: Voice) -> list[str]:
    """A move and what it set off. A pass that changes nothing may have no sentence."""
    move = _passed(event, rules, voice) if event.move.is_pass else _played(event, rules, voice)
    sentences = [move] if move else []
    sentences += [sentence for _, _, sentence in draws(event, rules, voice)]
    for card in event.causes.set_off:
        if rules.effects(card).when is not When.TURN:
            sentences += _at_once(card, _owner(card, event), event, rules, voice)
    for seat in dict.fromkeys(event.skipped):
        turns = event.skipped.count(seat)
        missed = "a turn" if turns == 1 else counted(turns, "turn")
        sentences.append(f"{voice.does(seat, 'misses', 'miss')} {missed}.")
    return sentences


def draws(event: Event, rules: Rules, voice: Voice) -> list[tuple[int, int, str]]:
    """What abilities drew, in order: the seat, the number of cards, and a sentence."""
    causes, told = event.causes, []
    for seat, cards in ((causes.threatener, causes.rival_drew), (event.turn, event.drew)):
        if seat is not None and cards:
            drawers = _names(
                card
                for card in causes.set_off
                if (it := rules.effects(card)).draw
                and it.when is not When.TURN
                and _owner(card, event) == seat
            )
            words = f"{voice.does(seat, 'draws')} {counted(cards, 'card')}, thanks to {drawers}."
            told.append((seat, cards, words))
    return told


def _owner(card: Card, event: Event) -> int:
    """Of a card that the move set off, before any new turn."""
    rival = event.causes.threatener
    return rival if card.kind in DANGERS and rival is not None else event.turn


def _at_once(card: Card, seat: int, event: Event, rules: Rules, voice: Voice) -> list[str]:
    """What an ability did that no other sentence tells."""
    effects, told = rules.effects(card), []
    who = voice.who(event.turn if effects.when is When.UNANSWERED else seat)
    for key in (key for key in effects.does if key not in _TOLD_APART):
        words = deed(key, effects._replace(when=When.PLAYED, pay=None))
        if key == "rivals_miss":
            turns = counted(effects.rivals_miss, "turn")
            told.append(f"{card} makes everyone but {voice.who(seat)} miss {turns}.")
        elif key == "miss" and _is_trapped(event, rules):
            told.append(f"{card} makes {who} miss {counted(effects.miss, 'more turn')}.")
        elif key in HARMS or (key == "hand_limit" and effects.hand_limit < 0):
            told.append(f"{card} makes {who} {words}.")
        elif effects.when:  # a payment has said what it is for
            told.append(f"{card} lets {voice.who(seat)} {words}.")
    return told


def _names(cards: Iterable[Card]) -> str:
    return listed(dict.fromkeys(cards) or [""])


def new_turn(event: Event, rules: Rules, voice: Voice) -> list[str]:
    """The turn that began after this move, if one did: its draw, and then any other effects."""
    if (seat := event.next_turn) is None:
        return []
    cards = [card for card in event.causes.set_off if rules.effects(card).when is When.TURN]
    words = f"{voice.does(seat, 'takes')} a last turn, with nothing to draw."
    if event.luck:
        words = f"{voice.does(seat, 'draws')} {counted(event.luck, 'card')} for a new turn"
        drawers = _names(card for card in cards if rules.effects(card).draw)
        more = event.luck - rules.draw
        words += f", {more} of them thanks to {drawers}." if more > 0 else "."
    return [words, *(each for card in cards for each in _at_once(card, seat, event, rules, voice))]


def _played(event: Event, rules: Rules, voice: Voice) -> str:
    seat, card, cause = event.seat, event.move.card, _names(event.causes.asked_by)
    if card is None:
        assert event.move.rival is not None and event.taken
        loot = with_points(event.taken, rules)
        return f"{voice.does(seat, 'robs')} {voice.who(event.move.rival)} of {loot}, with {cause}!"
    if event.move.is_use:
        return f"{voice.does(seat, 'calls')} on {card} {_purpose(event, card, rules, voice)}."
    match event.question:
        case Question.TRAVEL if card.kind is Kind.EVENT:
            return f"{voice.does(seat, 'plays')} {card}."
        case Question.TRAVEL:
            return f"{voice.does(seat, 'travels')} by {card}."
        case Question.DESTINATION:
            return f"{voice.does(seat, 'reaches', 'reach')} {card}."
        case Question.RECRUIT:
            return f"{voice.does(seat, 'recruits')} {card}."
        case Question.STEAL:
            return f"{voice.does(seat, 'steals')} {with_points(card, rules)}!"
        case Question.THREATEN:
            victim = voice.who(event.turn)
            return f"{voice.does(seat, 'threatens')} {victim} with {card} ({card.kind})."
        case Question.DEFEND if card.kind is Kind.TRAVEL:
            return f"{voice.does(seat, 'escapes')} {event.danger} by {card}."
        case Question.DEFEND:
            return f"{voice.does(seat, 'beats')} {event.danger} with {card}."
        case Question.FORFEIT:
            return f"{voice.does(seat, 'loses')} {with_points(card, rules)} to {event.danger}."
        case Question.PAY:
            return f"{voice.does(seat, 'pays')} with {card}."
        case Question.SALVAGE:
            return f"{voice.does(seat, 'takes')} {card} from the discards, with {cause}."
        case Question.SHED:
            return f"{voice.does(seat, 'discards')} {card}, because of {cause}."
        case _:
            return f"{voice.does(seat, 'discards')} {card}."


def _purpose(event: Event, card: Card, rules: Rules, voice: Voice) -> str:
    effects = rules.effects(card)
    if event.question is Question.THREATEN:
        return f"to threaten {voice.who(event.turn)} as {with_article(effects.counts_as or '')}"
    if effects.counts_as:
        return f"for {with_article(effects.counts_as)}"
    if effects.is_once_a_turn:
        return f"to {listed(deeds(effects))}".replace(" of your choice", "")
    return "for a new card" if effects.draw == 1 else "for new cards"


def _is_trapped(event: Event, rules: Rules) -> bool:
    is_delay = event.danger is not None and event.danger.kind is Kind.DELAY
    is_taken = event.question is Question.DEFEND and event.move.is_pass
    return is_taken and is_delay and rules.turns_missed > 0


def _passed(event: Event, rules: Rules, voice: Voice) -> str:
    seat = event.seat
    match event.question:
        case Question.DESTINATION:
            return f"{voice.does(seat, 'arrives')} in the {TIME_OF_LEGENDS}."
        case Question.THREATEN:
            return f"{voice.does(seat, 'leaves')} {voice.who(event.turn)} in peace."
        case Question.DEFEND if _is_trapped(event, rules):
            trapped = f"{voice.does(seat, 'is', 'are')} trapped by {event.danger}"
            return f"{trapped}, and will miss {counted(rules.turns_missed, 'turn')}."
        case Question.DEFEND:
            return f"{voice.does(seat, 'does', 'do')} not stop {event.danger}."
        case _:
            return ""
