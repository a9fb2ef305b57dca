"""Why a choice is a good one, from facts that its player can check on the table."""

from collections.abc import Sequence

from timebandits.coach.reasons.drawbacks import drawback
from timebandits.coach.reasons.facts import (
    BLOWS,
    YOU,
    Facts,
    Person,
    cards_in,
    some,
)
from timebandits.coach.reasons.letting_go import for_letting_go, worth_keeping
from timebandits.engine import Card, Effects, Kind, Move, Question, TieBreak, View, When
from timebandits.text.cards import DANGERS, HEIST_KINDS, any_of, beaten_by, beats, deeds, score
from timebandits.text.prompts import missing_for_heist, penalty
from timebandits.text.words import capitalised, counted, listed, with_article


def reason(
    view: View, moves: Sequence[Move], instead_of: Sequence[Move] = (), person: Person = YOU
) -> str:
    """For the moves of one choice; against those of another, if that is what it is set beside."""
    facts = Facts(view, person)
    against = _against(facts, moves, instead_of)
    passing = all(move.is_pass for move in moves)
    return _joined(against, "" if against and passing else _for(facts, moves, instead_of))


def warning(view: View, moves: Sequence[Move], better: Sequence[Move]) -> str:
    """Against any choice that the judgement finds clearly worse than another. Never empty."""
    return drawback(Facts(view), moves, better) or reason(view, better, moves)


def _against(facts: Facts, moves: Sequence[Move], other: Sequence[Move]) -> str:
    first = next((move for move in other if not move.is_pass), None)
    if first is None or first.card is None:
        return ""
    words = drawback(facts, other, moves)
    if words and words != drawback(facts, moves):
        return words
    if first.is_use and (price := facts.price(first.card)):
        held = counted(len(facts.hand), "card")
        gain = ", and draws only one" if facts.only_draws(first.card) == 1 else ""
        return f"using {first.card} takes {price} of {facts.your} {held}{gain}."
    return ""


def _for(facts: Facts, moves: Sequence[Move], other: Sequence[Move]) -> str:
    view = facts.view
    first = next((move for move in moves if not move.is_pass), None)
    if first is None:
        return _for_passing(facts, cards_in(other))
    if first.card is None:
        return _for_robbing(facts, first)
    card = first.card
    if first.is_use:
        return _for_using(facts, card)
    match view.question, card.kind:
        case ((Question.DISCARD | Question.PAY | Question.SHED), _):
            return for_letting_go(facts, cards_in(moves), cards_in(other))
        case Question.FORFEIT, _:
            return _for_forfeiting(facts, card, cards_in(other))
        case Question.THREATEN, _:
            return _for_threatening(facts, card, cards_in(other))
        case Question.DEFEND, _:
            return _for_defending(facts, card, cards_in(other))
        case _, Kind.CHARACTER:
            waits = view.question is Question.TRAVEL and not facts.missing
            waits = waits and all(each.kind is not card.kind for each in cards_in(other))
            return _joined(
                _for_waiting(facts) if waits else "", _for_recruiting(facts, card, other)
            )
        case _, Kind.TREASURE:
            skips_recruiting = view.question is Question.RECRUIT
            return _joined(
                _for_this_treasure(facts, card),
                _for_stealing(facts),
                _for_saving_a_robber(facts, facts.hand) if skips_recruiting else "",
            )
        case _ if not (facts.missing or view.danger):
            return _for_stealing(facts)
        case _:
            return _for_making_room(facts, card)


def _joined(*sentences: str) -> str:
    return " ".join(capitalised(sentence) for sentence in sentences if sentence)


def _for_this_treasure(facts: Facts, card: Card) -> str:
    best = facts.richest_card
    if best.value > card.value and facts.view.deck_size:
        return f"this keeps {best} ({best.value} points) in hand, safe from blows and robbers."
    return f"{card} is worth {card.value} points." if card.value > 1 else ""


def _for_stealing(facts: Facts) -> str:
    you, your, crew = facts.you, facts.your, len(facts.me.crew)
    stake = f"only stolen Treasures score, and {facts.score}."
    if facts.last_turn:
        return _joined(stake, "this is the last turn of the game.")
    if not facts.view.deck_size:
        return _joined(stake, f"the deck is empty, so this is {your} last turn.")
    if facts.view.arrived or facts.travelling:
        return _joined(stake, "the journey is already spent: a later steal needs another.")
    if facts.may_be_last_turn:
        left = counted(facts.view.deck_size, "card")
        return _joined(stake, f"with {left} in the deck, {you} may not get another turn.")
    if facts.robber:
        return _joined(stake, f"a rival's {facts.robber} could rob it, which no crew prevents.")
    if crew:
        return _joined(stake, f"{your} crew of {crew} takes any blow before the Treasure does.")
    if any(card.kind is Kind.CHARACTER and not facts.robs_on_joining(card) for card in facts.hand):
        return _joined(stake, f"{you} can recruit a Character on the way, to shield it.")
    if facts.over_limit:
        return _joined(stake, f"waiting means discarding {counted(facts.over_limit, 'card')}.")
    return _joined(stake, f"it could be lost again to {facts.odds(BLOWS)}.")


def _for_waiting(facts: Facts) -> str:
    """With a whole heist in hand."""
    you, your, crew = facts.you, facts.your, facts.me.crew
    if facts.last_turn:
        return f"this is the last turn, and without the heist {facts.score}."
    if not facts.view.deck_size:
        return f"this is {your} last turn, and without the heist {facts.score}."
    if facts.robber:
        return f"the heist can wait: a rival's {facts.robber} can rob a pile, but not a hand."
    if not crew and not facts.held[Kind.CHARACTER] and any(facts.unseen[kind] for kind in BLOWS):
        return (
            f"the heist can wait: {you} have no crew to shield a stolen Treasure, and "
            f"{facts.odds(BLOWS)} could take it. In hand it is safe."
        )
    thief = next(filter(facts.steals_more, (*crew, *facts.hand)), None)
    if thief and facts.held[Kind.TREASURE] == 1 and facts.unseen[Kind.TREASURE]:
        return (
            f"the heist can wait: with {thief} it could steal two Treasures, and "
            f"{facts.odds([Kind.TREASURE])} would be the second."
        )
    time = f"with {counted(facts.view.deck_size, 'card')} in the deck, the heist can wait"
    if facts.held[Kind.TRAVEL] == 1 and any(facts.unseen[kind] for kind in beats(Kind.TRAVEL)):
        return f"{time}: it would spend {your} only Travel, which escapes {any_of(BLOWS)}."
    return f"{time}: no danger can take the cards in {your} hand."


def _for_making_room(facts: Facts, card: Card) -> str:
    if facts.over_limit:
        over = counted(facts.over_limit, "card")
        return f"{facts.you} are {over} over the hand limit, and playing {card} saves a discard."
    digger = next(filter(facts.only_draws, facts.me.crew), None)
    if digger and not (facts.view.danger or facts.last_turn) and facts.missing == [Kind.TREASURE]:
        return f"once there, {digger} may draw a Treasure: {facts.odds([Kind.TREASURE])}."
    if facts.no_more_heists:
        return f"{card} cannot be part of a heist, since {facts.no_more_heists}."
    return f"there is nothing to steal this turn, but playing {card} makes room in the hand."


def _for_recruiting(facts: Facts, card: Card, other: Sequence[Move]) -> str:
    your, me = facts.your, facts.me
    if rivals := [each for each in cards_in(other) if each.kind is card.kind]:
        limit = "only one can join in a turn" if facts.view.recruits_allowed == 1 else "next"
        return f"{limit}: {facts.ability(card)}, or {facts.ability(rivals[0])}."
    uses = []
    if me.treasures or (facts.view.arrived and facts.held[Kind.TREASURE]):
        uses.append(f"takes a blow before {your} Treasures do")
    elif not (facts.last_turn or facts.no_more_heists):
        limit = f" from {any_of(BLOWS)}" if facts.robber else ""
        uses.append(f"shields{limit} any Treasure that {facts.you} steal")
    if facts.breaks_ties(TieBreak.CHARACTERS):
        crews = counted(len(me.crew) + 1, "Character")
        uses.append(f"breaks ties ({crews} to the best rival's {len(facts.rival.crew)})")
    crew = f"a crew {listed(uses)}." if uses else "recruiting costs no other card."
    if facts.robs_on_joining(card) and facts.best_prize:
        prize = counted(facts.best_prize, "point")
        return _joined(f"{card} robs a rival on joining, and the best prize is {prize}.", crew)
    stands_in_twice = card in me.crew and facts.view.rules.effects(card).counts_as
    works = (card.ability and not stands_in_twice) and (
        not facts.last_turn or (facts.steals_more(card) and facts.view.arrived)
    )
    return _joined(crew, f"{facts.you} gain {facts.ability(card)}." if works else "")


def _for_passing(facts: Facts, unplayed: Sequence[Card]) -> str:
    view, you, your = facts.view, facts.you, facts.your
    match view.question:
        case Question.TRAVEL | Question.RECRUIT if words := _for_holding_back(facts, unplayed):
            return words
        case Question.TRAVEL if facts.no_more_heists:
            return f"no heist is possible any more, since {facts.no_more_heists}."
        case Question.TRAVEL if facts.missing == [Kind.TRAVEL] and facts.stand_in:
            price = counted(facts.price(facts.stand_in), "card")
            spare = counted(len(facts.hand) - 2, "other card")
            return (
                f"{you} hold a Location, a Treasure and {spare}, but no Travel, "
                f"and {facts.stand_in} asks {price} for one."
            )
        case Question.TRAVEL if facts.missing:
            return f"for a heist {you} still need {some(facts.missing)}."
        case Question.TRAVEL:
            return _for_waiting(facts)
        case Question.DEFEND:
            return _for_taking_it(facts, unplayed)
        case _ if len(view.legal_moves()) == 1:
            return f"nothing in {your} hand can be played here."
        case Question.DESTINATION:
            why = "after an escape" if view.danger else "without a Treasure"
            if view.danger or not facts.held[Kind.TREASURE]:
                later = "" if facts.no_more_heists else ", so the Location is better kept"
                return f"{you} cannot steal {why}{later}."
            return f"{facts.score}, and this keeps the Location and Treasure in hand."
        case Question.THREATEN:
            return _for_sparing(facts, unplayed)
        case Question.RECRUIT | Question.STEAL if view.arrived and facts.held[Kind.TREASURE]:
            threat = f"a rival's {facts.robber} cannot" if facts.robber else "no danger can"
            return f"{facts.score}, and {threat} take a Treasure in hand."
        case Question.RECRUIT if facts.held[Kind.CHARACTER]:
            return _safe_in_hand(facts)
        case Question.RECRUIT | Question.STEAL:
            lacking = Kind.TREASURE if view.arrived else Kind.CHARACTER
            prices = [
                f"{move.card} costs {counted(facts.price(move.card), 'card')}"
                for move in view.legal_moves()
                if move.is_use and move.card
            ]
            return f"{listed([f'{you} hold no {lacking}s', *prices])}."
        case _:
            held = counted(len(facts.hand), "card")
            return f"{you} hold {held} with a limit of {facts.me.hand_limit}, so none has to go."


def _for_holding_back(facts: Facts, unplayed: Sequence[Card]) -> str:
    """Why not to recruit, where that is what passing gives up."""
    view = facts.view
    heist_is_at_stake = not facts.missing or (view.arrived and facts.held[Kind.TREASURE])
    kept = unplayed[:1] or (() if heist_is_at_stake else facts.hand)
    if words := _for_saving_a_robber(facts, kept):
        return words
    if unplayed and unplayed[0].kind is Kind.CHARACTER:
        return _safe_in_hand(facts)
    return ""


def _for_saving_a_robber(facts: Facts, cards: Sequence[Card]) -> str:
    card, best = next(filter(facts.robs_on_joining, cards), None), facts.best_prize
    if card is None or facts.last_turn:
        return ""
    prize = f"the best prize now is worth {counted(best, 'point')}"
    return f"{card} robs only on joining, and {prize if best else 'no rival has a Treasure'}."


def _safe_in_hand(facts: Facts) -> str:
    return f"no danger can take a Character in {facts.your} hand."


def _for_taking_it(facts: Facts, unplayed: Sequence[Card]) -> str:
    view, you = facts.view, facts.you
    assert view.danger is not None
    if view.danger.kind in facts.harmless:
        return f"{view.danger} can take nothing, so an answer would be wasted."
    answers = unplayed or facts.answers(view.danger.kind)
    if not answers:
        paid = [move.card for move in view.legal_moves() if move.is_use and move.card]
        if not paid:
            return f"nothing in {facts.your} hand stops {view.danger}."
        price = counted(facts.price(paid[0]), "card")
        return f"no card in {facts.your} hand stops {view.danger}, and {paid[0]} costs {price}."
    cost = f"{you} {penalty(view)}"
    if view.danger.kind is Kind.DELAY and facts.may_be_last_turn:
        cost += f", with only {counted(view.deck_size, 'card')} in the deck"
    elif view.danger.kind in BLOWS and facts.me.crew:
        cost += f", of a crew of {len(facts.me.crew)}"
    if facts.last_turn:
        return f"{cost}, but this is the last turn, and {facts.score}."
    return f"{cost}, but keep {worth_keeping(facts, answers[0])}."


def _for_defending(facts: Facts, card: Card, others: Sequence[Card]) -> str:
    view = facts.view
    assert view.danger is not None
    if view.danger.kind in facts.harmless:
        return _for_making_room(facts, card)
    stake = f"otherwise {facts.you} {penalty(view)}."
    if facts.last_turn:
        return _joined(stake, f"the game ends with this turn, so {card} has no later use.")
    answers = others or facts.answers(view.danger.kind)
    kept = [each for each in answers if beats(each.kind) != beats(card.kind)]
    if kept:
        return _joined(stake, f"answering with {card} keeps {worth_keeping(facts, kept[0])}.")
    if facts.over_limit:
        over = f"{facts.you} are over the hand limit, so a card must go anyway"
        return _joined(stake, f"{card} stops {view.danger}, and {over}.")
    return _joined(stake, f"{card} stops {view.danger}.")


def _for_using(facts: Facts, card: Card) -> str:
    view, price = facts.view, counted(facts.price(card), "card")
    effects = view.rules.effects(card)
    if effects.counts_as in DANGERS:
        posed = Card(card.name, effects.counts_as)
        return _joined(
            f"{card} counts as a {posed.kind} for {price}.", _for_threatening(facts, posed, ())
        )
    stops = view.danger and (effects.counts_as or effects.immune_to is view.danger.kind)
    if effects.is_once_a_turn and not (stops or effects.counts_as):
        useful = _of_use_now(facts, effects)
        stake = f"{facts.score}." if useful.rob or useful.steals else ""
        return _joined(f"for {price}, {facts.you} can {listed(deeds(useful))} with {card}.", stake)
    if drawn := facts.only_draws(card):
        gain = "one" if drawn == 1 else drawn
        wanted = beaten_by(view.danger.kind) if view.danger else missing_for_heist(view)
        aim = f"stop {view.danger}" if view.danger else "add a missing part to a heist"
        over = counted(facts.over_limit, "card")
        spare = f"{facts.you} are {over} over the hand limit anyway." if facts.over_limit else ""
        if any(facts.unseen[kind] for kind in wanted) and (view.danger or not facts.no_more_heists):
            return _joined(
                spare, f"{card} trades {price} for {gain}: {facts.odds(wanted)} would {aim}."
            )
        left = counted(max(0, view.deck_size - drawn), "card")
        return _joined(spare, f"{card} trades {price} for {gain}, which leaves {left} in the deck.")
    if view.danger:
        held = facts.answers(view.danger.kind)
        return _joined(
            f"otherwise {facts.you} {penalty(view)}. {card} stops {view.danger} for {price}.",
            f"that can save {worth_keeping(facts, held[0])}."
            if held and len(facts.hand) > facts.price(card)
            else "",
        )
    lacking = [kind for kind in HEIST_KINDS[1:] if not facts.held[kind]]
    if facts.supplies_travel(card) and not lacking and len(facts.hand) - 2 >= facts.price(card):
        return _joined(f"{card} supplies the heist's Travel for {price}.", _for_stealing(facts))
    return f"there is nothing to steal, but paying {card} clears {price} from the hand."


def _of_use_now(facts: Facts, effects: Effects) -> Effects:
    """Without the parts of an ability that have nothing to work on, or come too late."""
    view = facts.view
    rivals = facts.rivals
    early = view.question in (Question.TRAVEL, Question.RECRUIT)
    can_steal = view.arrived or (view.question is Question.TRAVEL and not facts.missing)
    useful = effects._replace(
        draw=min(effects.draw, view.deck_size),
        steals=effects.steals if can_steal and (early or view.question is Question.STEAL) else 0,
        recruits=effects.recruits if early else 0,
        rob=effects.rob if any(each.treasures for each in rivals) else 0,
        rivals_discard=effects.rivals_discard if any(each.hand_size for each in rivals) else 0,
    )
    return useful if deeds(useful) else effects


def _for_robbing(facts: Facts, move: Move) -> str:
    view = facts.view
    theirs = score(view.player(move.rival).points, view.rules)
    return f"this takes {view.prize(move.rival)}, from a pile of {theirs}. So far {facts.score}."


def _for_threatening(facts: Facts, card: Card, others: Sequence[Card]) -> str:
    view, victim = facts.view, facts.victim
    if card.kind in facts.harmless:
        return f"{card} would cost the victim nothing, and only leave {facts.your} hand."
    odds = _defences(facts, card.kind)
    if others and others[0].kind is not card.kind and victim.hand_size:
        odds += f" {capitalised(facts.stoppers(others[0].kind))}."
    if card.kind is Kind.DELAY:
        return _joined(
            f"{card} costs an answer or {counted(view.rules.turns_missed, 'turn')}.", odds
        )
    treasures = counted(len(victim.treasures), "Treasure")
    if victim.crew:
        crew = f"a crew of {len(victim.crew)} and {treasures}"
        return _joined(f"{card} costs an answer or a Character, from {crew}.", odds)
    return _joined(f"no crew shields the victim's {treasures}.", odds)


def _defences(facts: Facts, danger: Kind) -> str:
    """What the victim can be seen to have against it."""
    cards = facts.victim.hand_size
    if guard := facts.guard(danger):
        price = counted(facts.price(guard), "card")
        return f"the victim's {guard} can stop {with_article(danger)} for {price}."
    if not cards:
        return "the victim has an empty hand, so cannot stop it."
    return f"{facts.stoppers(danger)}, and the victim holds {counted(cards, 'card')}."


def _for_sparing(facts: Facts, unplayed: Sequence[Card]) -> str:
    victim = facts.victim
    effects = facts.view.rules.effects
    playable = unplayed or [move.card for move in facts.view.legal_moves() if move.card]
    kinds = [effects(card).counts_as or card.kind for card in playable]
    if all(kind in facts.harmless for kind in kinds):
        return f"{any_of(tuple(dict.fromkeys(kinds)))} would cost its victim nothing now."
    kind = next(kind for kind in kinds if kind not in facts.harmless)
    treasures = counted(len(victim.treasures), "Treasure")
    state = ""
    if kind in BLOWS and victim.crew:
        state = f"the victim has {treasures} behind a crew of {len(victim.crew)}."
    elif victim.points < facts.me.points:
        state = f"the victim trails {facts.your} {score(facts.me.points, facts.view.rules)}."
    spare = victim.hand_size > victim.hand_limit
    card = playable[kinds.index(kind)]
    keeps = card in facts.hand and not facts.last_turn
    return _joined(
        state,
        _defences(facts, kind),
        "being over the hand limit, the victim has a card to lose anyway." if spare else "",
        f"{card} can wait for a better moment." if keeps else "",
    )


def _for_forfeiting(facts: Facts, card: Card, others: Sequence[Card]) -> str:
    best = max(facts.me.treasures, key=lambda each: each.value, default=card)
    if card.kind is not Kind.CHARACTER and facts.view.rules.has_values:
        kept_back = f", where {best} is worth {best.value}" if best.value > card.value else ""
        return f"{card} is worth {counted(card.value, 'point')}{kept_back}."
    if card.kind is not Kind.CHARACTER:
        return f"{facts.you} have no Character to lose, and every Treasure counts the same."
    kept = [each for each in others or facts.me.crew if each.ability not in (None, card.ability)]
    if facts.last_turn:
        return "the game ends with this turn, and every Character counts the same."
    if facts.view.rules.effects(card).when is When.RECRUITED:
        return f"{card} worked once, on joining, and has nothing more to give."
    if not card.ability:
        return f"{card} has no ability to lose."
    kept = [each for each in kept if facts.view.rules.effects(each).when is not When.RECRUITED]
    if not kept:
        return f"the rest of {facts.your} crew has no other ability to save."
    return f"this keeps {facts.ability(kept[0])}."
