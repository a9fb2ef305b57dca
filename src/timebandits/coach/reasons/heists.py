"""Why to steal now, or to wait."""

from timebandits.coach.reasons.facts import BLOWS, Facts, cards_in, first_of
from timebandits.engine import Kind
from timebandits.text.cards import any_of
from timebandits.text.words import counted, sentences


def for_stealing(facts: Facts) -> str:
    stake = f"only stolen Treasures score, and {facts.score}."
    return sentences(_for_this_treasure(facts), stake, _for_this_moment(facts))


def _for_this_treasure(facts: Facts) -> str:
    card, best = first_of(Kind.TREASURE, cards_in(facts.moves)), max(facts.hand, key=facts.gain)
    if card is None:
        return ""
    if facts.gain(best) > max(1, facts.gain(card)):
        return f"this keeps {best} ({facts.gain(best)} points) in hand, where nobody can take it."
    return f"{card} is worth {facts.gain(card)} points." if facts.gain(card) > 1 else ""


def _for_this_moment(facts: Facts) -> str:
    you, your, crew = facts.you, facts.your, len(facts.me.crew)
    if facts.last_turn:
        return "this is the last turn of the game."
    if facts.is_plain and facts.view.seat not in facts.view.coming_turns:
        return f"this is {your} last turn."
    if facts.travelling:
        return f"{you} have already travelled, and a later steal needs another journey."
    if facts.robber:
        return f"the risk is that a rival's {facts.robber} robs it, which no crew prevents."
    if first_of(Kind.CHARACTER, cards_in(facts.moves)):  # its own reason follows
        return ""
    if crew:
        return f"{any_of(BLOWS)} would take a Character from {your} crew of {crew}, not a Treasure."
    if not all(map(facts.robs_on_joining, facts.in_hand(Kind.CHARACTER))):
        return f"{you} can recruit a Character on the way, to shield it from {any_of(BLOWS)}."
    if facts.over_limit:
        return facts.a_card_must_go
    if facts.any_unseen(BLOWS):
        return f"with no crew, the risk is losing it to {any_of(BLOWS)} ({facts.odds(BLOWS)})."
    return ""


def for_staying(facts: Facts) -> str:
    you, helper = facts.you, facts.stand_in
    if not facts.missing:
        return for_waiting(facts)
    if facts.missing == [Kind.TRAVEL] and helper and facts.price(helper):
        spare = f"{you} have {facts.spare or 'none'} to spare"
        asked = f"{helper} asks {counted(facts.price(helper), 'card')} for a Travel, and {spare}."
        may_come = (
            facts.ahead.drawn and facts.can_steal_later(facts.held) and facts.unseen[Kind.TRAVEL]
        )
        free = f"{you} may draw a Travel instead ({facts.odds([Kind.TRAVEL])})."
        return sentences(asked, free if may_come else "")
    needed = facts.still_needed
    return f"{needed}, and {facts.no_more_heists}." if facts.no_more_heists else f"{needed}."


def for_waiting(facts: Facts) -> str:
    """With a whole heist in hand."""
    you, your, crew = facts.you, facts.your, facts.me.crew
    if facts.dud:
        return facts.costs_points(facts.dud)
    if not facts.has_a_turn:
        return f"{you} are not due another turn, and without the heist {facts.score}."
    if not facts.can_steal_later(facts.left_after(cards_in(facts.moves))):
        return f"without the heist {facts.score}."
    # To pay with, beyond the heist, its second Treasure and the Character to be recruited.
    spare = facts.carries(facts.held) + min(facts.ahead.drawn, facts.view.rules.draw) - 5
    thieves = [
        card
        for card in (*crew, *facts.in_hand(Kind.CHARACTER))
        if facts.is_plain
        and facts.steals_more(card)
        and not facts.effects(card).when
        and facts.price(card) <= max(0, spare)
    ]
    if (
        thieves
        and facts.held[Kind.TREASURE] == 1
        and facts.unseen[Kind.TREASURE] * facts.ahead.drawn
    ):
        return (
            f"the heist can wait: with {thieves[0]} it could steal two Treasures, if {you} draw "
            f"another ({facts.odds([Kind.TREASURE])})."
        )
    if facts.robber:
        return f"the heist can wait: a rival's {facts.robber} can rob a pile, but not a hand."
    if not crew and not facts.held[Kind.CHARACTER] and facts.any_unseen(BLOWS):
        return (
            f"the heist can wait: {you} have no crew to shield a stolen Treasure from "
            f"{any_of(BLOWS)} ({facts.odds(BLOWS)}), and neither can take it from {your} hand."
        )
    time = f"with {counted(facts.view.deck_size, 'card')} in the deck, the heist can wait"
    if facts.held[Kind.TRAVEL] == 1 and facts.any_unseen(BLOWS):
        return f"{time}: it would spend {your} only Travel, which escapes {any_of(BLOWS)}."
    return f"{time}: no danger can take the cards in {your} hand."
