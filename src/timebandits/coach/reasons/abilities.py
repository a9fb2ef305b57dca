"""Why to recruit a Character, to pay one, or to give one up."""

from collections import Counter
from collections.abc import Sequence

from timebandits.coach.reasons.dangers import for_defending, for_threatening
from timebandits.coach.reasons.facts import SHIELD, Facts, first_of
from timebandits.coach.reasons.heists import for_stealing
from timebandits.engine import Card, Effects, Kind, Question, TieBreak
from timebandits.text.cards import DANGERS, beaten_by, deeds, points
from timebandits.text.words import counted, listed, sentences


def for_recruiting(facts: Facts, card: Card, others: Sequence[Card]) -> str:
    you, your, me = facts.you, facts.your, facts.me
    passed_over = first_of(Kind.CHARACTER, (each for each in others if each != card))
    gain = f"{you} gain {facts.ability(card)}." if _will_work(facts, card) else ""
    if facts.robs_on_joining(card) and facts.best_prize:
        prize = counted(facts.best_prize, "point")
        gain = f"{card} robs a rival on joining, and the best prize is worth {prize}."
    elif passed_over:
        return f"{you} gain {facts.ability(card)} rather than {facts.ability(passed_over)}."
    uses = []
    if me.treasures or facts.can_steal_now or facts.can_steal_later(facts.held):
        uses.append(SHIELD)
    if facts.breaks_ties(TieBreak.CHARACTERS):
        crews = f"{len(me.crew) + 1} to the best rival's {len(facts.rival.crew)}"
        uses.append(f"the larger crew breaks ties: {your} crew would be {crews}")
    return sentences(gain, f"{', and '.join(uses) or 'recruiting costs no other card'}.")


def _will_work(facts: Facts, card: Card) -> bool:
    effects = facts.effects(card)
    if not facts.is_able(card):
        return False
    if facts.works_on_joining(card):
        return bool(effects.draw and facts.view.deck_size)
    if not deeds(effects) and not effects.counts_as:
        return False
    if card in facts.me.crew and not (effects.hand_limit or effects.when):  # only those add up
        return False
    steals_two = effects.steals and facts.can_steal_now and facts.held[Kind.TREASURE] > 1
    return facts.has_a_turn or bool(steals_two)


def for_using(facts: Facts, card: Card) -> str:
    view, effects = facts.view, facts.effects(card)
    price = facts.for_price(card)
    if effects.counts_as in DANGERS:
        threat = for_threatening(facts, Card(card.name, effects.counts_as), ())
        return sentences(f"{card} counts as a {effects.counts_as} {price}.", threat)
    if view.danger and card in view.guards(view.danger.kind):
        return for_defending(facts, card, ())
    if facts.only_draws(card):
        return _for_drawing(facts, card)
    if set(effects.does) & {"salvage", "discard", "miss", "rivals_miss"} or effects.hand_limit < 0:
        return f"this uses {facts.ability(card)}."
    if effects.counts_as:
        spare = len(facts.hand) - 2 >= facts.price(card)
        if spare and facts.held[Kind.LOCATION] and facts.held[Kind.TREASURE]:
            return sentences(f"{card} supplies the heist's Travel {price}.", for_stealing(facts))
    elif useful := deeds(does := _of_use_now(facts, effects)):
        stake = f"{facts.score}." if does.rob or does.steals else ""
        return sentences(f"{price}, {facts.you} can {listed(useful)} with {card}.", stake)
    if not facts.price(card):
        return f"using {card} costs nothing."
    if facts.over_limit and view.seat == view.turn:
        return f"{facts.you} are over the hand limit, and paying {card} saves a discard."
    return f"paying {card} only makes room in the hand."


def _for_drawing(facts: Facts, card: Card) -> str:
    view, drawn = facts.view, min(facts.only_draws(card), facts.view.deck_size)
    draws = f"{facts.for_price(card)}, {card} draws {drawn}"
    spare = facts.a_card_must_go if facts.over_limit and facts.price(card) else ""
    # The parts are kept, and whatever else the hand holds stands for the rest.
    left = Counter({kind: 1 for kind in facts.parts if facts.held[kind]})
    left[Kind.ALLY] = facts.spare - facts.price(card)
    wanted = [kind for kind in facts.missing if facts.unseen[kind]]
    answers = beaten_by(view.danger.kind) if view.danger else ()
    if view.danger and facts.any_unseen(answers):
        draws += f": {facts.odds(answers)} would stop {view.danger}"
    elif wanted and left[Kind.ALLY] >= 0 and facts.can_steal(left, drawn):
        draws += f": {facts.odds(wanted)} would add a missing part to a heist"
    elif len(facts.turns_to_come) < len(view.coming_turns):
        draws += ", which ends the game sooner"
    return sentences(spare, f"{draws}.")


def _of_use_now(facts: Facts, effects: Effects) -> Effects:
    """Without the parts of an ability that have nothing to work on, or come too late."""
    view, held, rivals = facts.view, facts.held, facts.rivals
    price, drawn = effects.pay or 0, min(effects.draw, view.deck_size)
    more = view.steals_allowed - view.stolen  # Treasures beyond the first that it would take
    steals = (
        effects.steals > view.steals_allowed
        and facts.parts_to_play
        and not facts.missing
        and held[Kind.TREASURE] > more
        and facts.spare - more >= price
    )
    recruits = (
        effects.recruits > view.recruits_allowed
        and view.foresee(facts.moves[:-1]).question in (Question.TRAVEL, Question.RECRUIT)
        and min(held[Kind.CHARACTER], len(facts.hand) - price) > view.recruits_allowed
    )
    robbable = [seat for seat in range(view.players) if seat != view.seat and view.prize(seat)]
    is_over = len(facts.hand) - price + drawn > facts.me.hand_limit
    return effects._replace(
        draw=drawn,
        hand_limit=effects.hand_limit if is_over and view.question is Question.DISCARD else 0,
        steals=effects.steals if steals else 0,
        recruits=effects.recruits if recruits else 0,
        immune_to=None,
        rob=min(effects.rob, sum(len(view.player(seat).treasures) for seat in robbable)),
        rivals_discard=effects.rivals_discard if any(each.hand_size for each in rivals) else 0,
    )


def for_forfeiting(facts: Facts, card: Card, others: Sequence[Card]) -> str:
    if card.kind is not Kind.CHARACTER:
        best = max(facts.me.treasures, key=facts.loss)
        if facts.loss(best) > max(1, facts.loss(card)):
            return f"this keeps {best}, which is worth {facts.loss(best)} points."
        if any(each.ability or facts.loss(each) != facts.loss(card) for each in facts.me.treasures):
            return f"losing {card} changes {facts.your} score by {points(-facts.loss(card))}."
        return f"{facts.you} have no Character to lose, and {facts.your} Treasures count the same."
    if facts.last_turn:
        return "the game ends with this turn, and every Character counts the same."
    if facts.works_on_joining(card):
        return f"{card} worked once, on joining, and has nothing more to give."
    if not card.ability:
        return f"{card} has no ability to lose."
    if facts.me.crew.count(card) > 1:
        return f"{facts.you} have another {card}."
    for each in (*others, *facts.me.crew):
        if each.ability not in (None, card.ability) and not facts.works_on_joining(each):
            return f"this keeps {facts.ability(each)}."
    return f"the rest of {facts.your} crew has no other ability to save."
