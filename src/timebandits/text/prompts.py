"""What a player is being asked, what each answer means, and why a card cannot be played."""

from functools import cache
from typing import Final

from timebandits.engine import Card, Kind, Move, Question, Threats, View
from timebandits.text.cards import (
    DANGERS,
    HEIST_KINDS,
    any_of,
    beaten_by,
    beats,
    deeds,
    is_a_dud,
    price,
)
from timebandits.text.words import Voice, capitalised, counted, listed, with_article

# Those at which an ability can be paid for in one's own turn.
_OPEN_QUESTIONS: Final = (
    Question.TRAVEL,
    Question.RECRUIT,
    Question.STEAL,
    Question.DEFEND,
    Question.DISCARD,
)
_OF_ABILITIES: Final = (Question.PAY, Question.ROB, Question.SHED, Question.SALVAGE)
# A danger's text speaks to whoever plays it.
_SEEN_BY_THE_VICTIM: Final = {
    " of your choice": "",
    "rob a rival of": "rob someone of",
    "rob rivals of": "rob others of",
    "each rival": "everyone else",
}


def prompt(view: View, voice: Voice) -> str:
    """The question, as put to the seat that must answer it."""
    assert view.question is not None and view.turn is not None
    player = view.player(view.turn)
    if lacking := kind_lacking(view):
        asked = " Use an ability?" if len(view.legal_moves()) > 1 else ""
        return f"You hold no {lacking}s.{asked}"
    match view.question:
        case Question.TRAVEL if not view.deck_size:
            return "Your last turn!"
        case Question.TRAVEL if view.turn not in view.coming_turns[:-1]:
            return "Your turn. It may be your last!"  # one more card drawn can end the game sooner
        case Question.TRAVEL:
            return "Your turn."
        case Question.DESTINATION:
            return "Where do you go?"
        case Question.RECRUIT if only_stealing_is_left(view):
            return "Steal a Treasure?"
        case Question.RECRUIT if view.arrived and not missing_for_heist(view):
            return "Recruit a Character before you steal?"
        case Question.RECRUIT:
            return "Recruit a Character?"
        case Question.STEAL if helper := extra_steal_by(view):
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
        case Question.DISCARD if player.over_limit:
            extra = counted(player.over_limit, "card")
            return f"Discard {extra}: your hand limit is {player.hand_limit}."
        case Question.DISCARD if all(_only_draws(view, move) for move in view.legal_moves()[:-1]):
            return "Trade cards before your turn ends?"
        case Question.DISCARD:
            return "Use an ability before your turn ends?"
        case Question.ROB:
            return "Whom do you rob?"
        case Question.SHED:
            causes = list(dict.fromkeys(view.asked_by))
            verb = "makes" if len(causes) == 1 else "make"
            return f"{listed(causes)} {verb} you discard {counted(view.owed, 'card')}."
        case Question.SALVAGE:
            return f"{listed(dict.fromkeys(view.asked_by))}: take a card from the discards."


def kind_lacking(view: View) -> Kind | None:
    """The kind that a question of recruiting or stealing asks for, if the hand has none."""
    if view.question not in (Question.RECRUIT, Question.STEAL):
        return None
    asked = [Kind.CHARACTER] if view.question is Question.RECRUIT else []
    asked += [Kind.TREASURE] if view.arrived else []
    return None if any(card.kind in asked for card in view.hand) else asked[-1]


def only_stealing_is_left(view: View) -> bool:
    """At the question of recruiting: there is nobody to recruit, and something to steal."""
    held = {card.kind for card in view.hand}
    return view.arrived and Kind.TREASURE in held and Kind.CHARACTER not in held


def _only_draws(view: View, move: Move) -> bool:
    return move.card is not None and not view.rules.effects(move.card).is_once_a_turn


def penalty(view: View, loss: str = "") -> str:
    """What not answering the danger would cost, as in "miss 2 turns". `loss` names what goes."""
    assert view.danger is not None and view.turn is not None and view.threatener is not None
    player, turns = view.player(view.turn), 0
    if view.danger.kind is Kind.DELAY:
        turns = view.rules.turns_missed
    elif player.crew or player.treasures:
        loss = loss or ("lose a Character" if player.crew else "lose a Treasure")
    further = view.unanswered
    costs = [loss] if loss else []
    costs += [f"discard {counted(further.discard, 'card')}"] if further.discard else []
    costs += [f"miss {counted(turns + further.miss, 'turn')}"] if turns + further.miss else []
    if gains := deeds(further._replace(discard=0, miss=0)):
        words = listed(gains)
        for as_printed, to_the_victim in _SEEN_BY_THE_VICTIM.items():
            words = words.replace(as_printed, to_the_victim)
        costs.append(f"let your rival {words}")
    return listed(costs or ["lose nothing"])


def missing_for_heist(view: View) -> list[Kind]:
    """The parts that are not in hand, not played already this turn, and not to be paid for."""
    held = {card.kind for card in view.hand if not is_a_dud(card)}.union(_played_for_heist(view))
    if Kind.TRAVEL not in held and _travel_for_hire(view):
        held.add(Kind.TRAVEL)
    return [kind for kind in HEIST_KINDS if kind not in held]


def heist_status(view: View) -> str:
    missing = missing_for_heist(view)
    if Kind.TREASURE in missing and any(map(is_a_dud, view.hand)):
        return _still_needed(*missing).replace(Kind.TREASURE, "Treasure that scores")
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


def heist_to_play(view: View) -> tuple[Kind, ...]:
    """What a heist in this turn has still to play. Nothing, if its moment has passed."""
    if view.seat != view.turn or view.danger:
        return ()
    question = _question_beneath(view)
    if question is Question.DESTINATION:
        return HEIST_KINDS[1:]
    if view.arrived and question in (Question.RECRUIT, Question.STEAL):
        return (Kind.TREASURE,)
    return HEIST_KINDS if question is Question.TRAVEL else ()


def _played_for_heist(view: View) -> tuple[Kind, ...]:
    left = heist_to_play(view)
    return HEIST_KINDS[: -len(left)] if left else ()


def _question_beneath(view: View) -> Question | None:
    """The one that is open or, while an ability is at work, how far the turn has come."""
    if view.question not in _OF_ABILITIES:
        return view.question
    event = next((it for it in reversed(view.history) if it.question not in _OF_ABILITIES), None)
    if event is None:
        return None
    if event.question is Question.TRAVEL and (card := event.move.card):
        kind = view.rules.effects(card).counts_as if event.move.is_use else card.kind
        return Question.DESTINATION if kind is Kind.TRAVEL else Question.TRAVEL
    return Question.RECRUIT if event.question is Question.DESTINATION else event.question


def _travel_for_hire(view: View) -> Card | None:
    """A card in play whose price leaves the hand its Location and its Treasure."""
    for card in () if view.seat is None else view.working(view.seat):
        if view.rules.effects(card).counts_as is Kind.TRAVEL:
            kept = {each.kind for each in view.hand}.intersection(HEIST_KINDS)
            if len(view.hand) - len(kept) >= price(card, view.rules):
                return card
    return None


def why_no_choice(view: View) -> str:
    """For a player whose only answer is to pass."""
    match view.question:
        case Question.TRAVEL:
            return "Nothing to play: you hold no Travel and no Character."
        case Question.DEFEND if view.danger:
            return f"You hold no {listed(beaten_by(view.danger.kind), 'or')}."
        case Question.THREATEN if any(card.kind in DANGERS for card in view.hand):
            return f"{_guardians(view)} them safe from your dangers."
        case Question.THREATEN:
            return f"You hold no {listed(DANGERS, 'or')}."
        case _:
            return ""


def who_went_first(view: View, voice: Voice) -> str:
    """For a player whose first question comes after turns that went by at once."""
    turns = dict.fromkeys(event.turn for event in view.history)
    others = [voice.who(seat) for seat in turns if seat != view.seat]
    if not others:
        return ""
    if all(event.move.is_pass for event in view.history):
        return f"{listed(others)} went first, and played no card."
    return f"{listed(others)} went first: see the log."


def extra_steal_by(view: View) -> Card | None:
    """The card that allows this steal, if it is not the turn's first."""
    if view.question is not Question.STEAL or not view.stolen:
        return None
    return max(view.at_work, key=lambda card: view.rules.effects(card).steals)


def why_not(view: View, move: Move) -> str:
    """Why this seat cannot make a move now."""
    card, question = move.card, view.question
    if question is None:
        return "The game is over."
    if view.seat is None or view.to_move != view.seat:
        return "It is not your move."
    if move.rival is not None:
        if question is not Question.ROB:
            return "You cannot rob now."
        is_safe = view.seat != move.rival < view.players and view.player(move.rival).treasures
        return "They cannot be robbed." if is_safe else "They have no Treasure to take."
    if card is None:
        return f"You cannot pass. {prompt(view, Voice(['A rival'] * view.players))}"
    if question is Question.ROB:
        return "First choose whom to rob."
    if move.is_use:
        return _why_not_use(view, card, in_play=card in view.player(view.seat).in_play)
    if question is Question.FORFEIT:
        lost = "crew" if view.player(view.seat).crew else "stolen Treasures"
        return f"You must give up one of your {lost}."
    if question is Question.SALVAGE and card in view.discards:
        return "A card that takes from the discards cannot itself be taken."
    if question is Question.SALVAGE:
        return "First take a card from the discards."
    if card not in view.hand:
        return f"{card} is not in your hand."
    if view.danger and question is Question.DEFEND:
        needed = any_of(beaten_by(view.danger.kind))
        return capitalised(
            f"{with_article(card.kind)} does not stop {view.danger}: you need {needed}."
        )
    if question is Question.THREATEN and card.kind in DANGERS:
        return f"{_guardians(view, card.kind)} them safe from any {card.kind}."
    if question is Question.DISCARD:
        return "You discard only when you are over your hand limit."
    if card.kind is Kind.TREASURE and question is Question.RECRUIT and view.arrived:
        return "Recruit a Character or pass first; then you can steal."
    if card.kind is Kind.EVENT and question is Question.TRAVEL:
        return _why_not_event(view, card)
    return when_played(card.kind, view.rules.threats)


def _guardians(view: View, *dangers: Kind) -> str:
    """As in "Sherwood Forest keeps"."""
    effects = view.rules.effects
    cards = {card: None for card in view.at_work if effects(card).immune_to in (dangers or DANGERS)}
    return f"{listed(cards)} {'keeps' if len(cards) == 1 else 'keep'}"


def _needs(view: View, card: Card) -> str:
    return f"{card} needs {view.rules.effects(card).needs} in your crew."


def _of_no_use(view: View, card: Card) -> str:
    return f"{card} lets you {listed(deeds(view.rules.effects(card)))}, which would do nothing now."


def _why_not_event(view: View, card: Card) -> str:
    if view.event_played:
        return "You play only one Event a turn."
    return _of_no_use(view, card) if view.is_able(view.seat, card) else _needs(view, card)


@cache
def when_played(kind: Kind, threats: Threats = Threats.LEFT) -> str:
    if kind in DANGERS:
        victim = "the player before you" if threats is Threats.LEFT else "any rival"
        return f"Play a {kind} on {victim}, when their turn is ending."
    match kind:
        case Kind.TRAVEL:
            return f"Play a Travel at the start of your turn, or to escape {any_of(beats(kind))}."
        case Kind.LOCATION:
            return "You reach a Location by playing a Travel first."
        case Kind.TREASURE:
            return "To steal a Treasure, first Travel to a Location in the same turn."
        case Kind.CHARACTER:
            return "You recruit one Character in your turn, after any journey and before stealing."
        case Kind.EVENT:
            return "Play one Event at the start of your turn, before any journey."
        case _:
            return f"Keep it until you are threatened by {any_of(beats(kind))}."


def _why_not_use(view: View, card: Card, in_play: bool) -> str:
    effects = view.rules.effects(card)
    place = "in your crew" if card.kind is Kind.CHARACTER else "in front of you"
    if not in_play:
        return f"{card} is not {place}."
    if effects.pay is None:
        return f"{card} is {place}, and has no ability that you pay to use."
    if not view.is_able(view.seat, card):
        return _needs(view, card)
    if len(view.hand) < effects.pay:
        held = len(view.hand) or "none"
        return f"{card} costs {counted(effects.pay, 'card')}, and you hold {held}."
    if effects.is_once_a_turn and view.seat == view.turn and card in view.acted:
        return f"{card}'s ability works once a turn, and has been used."
    if effects.counts_as:
        return (
            f"{card} stands in for {with_article(effects.counts_as)}, which cannot be played now."
        )
    if effects.draw and view.deck_size == 0:
        return "The deck is empty, so there is nothing to draw."
    if view.seat != view.turn or view.question not in _OPEN_QUESTIONS:
        return f"{card} works in your own turn, but not during a journey, payment or forfeit."
    if effects.rob:
        return "No rival has a Treasure that you can take."
    return _of_no_use(view, card)
