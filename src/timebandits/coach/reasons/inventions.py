"""Why to play an Event now, and why to take a card back from the discards."""

from collections.abc import Iterator
from itertools import islice

from timebandits.coach.reasons.facts import SHIELD, Facts
from timebandits.engine import Card, Kind
from timebandits.text.cards import DANGERS, HEIST_KINDS, any_of, beaten_by, beats, is_a_dud
from timebandits.text.words import counted, sentences, with_article


def for_an_event(facts: Facts, card: Card) -> str:
    """What its effects have to work on."""
    return sentences(*islice(_openings(facts, card), 2))


def _openings(facts: Facts, card: Card) -> Iterator[str]:
    view, you, effects = facts.view, facts.you, facts.effects(card)
    if effects.rob and facts.best_prize:
        yield f"the best prize is worth {counted(facts.best_prize, 'point')}."
    if effects.steals and facts.can_steal_now and facts.held[Kind.TREASURE] > 1:
        yield f"{you} hold {facts.held[Kind.TREASURE]} Treasures."
    if effects.recruits and facts.held[Kind.CHARACTER] > 1:
        yield f"{you} hold {facts.held[Kind.CHARACTER]} Characters."
    parts = [it for it in view.discards if it.kind in facts.missing and not is_a_dud(it)]
    if effects.salvage and (parts := [it for it in parts if not facts.effects(it).salvage]):
        yield f"the discards hold {parts[0]}, and {facts.still_needed}."
    elif effects.draw and view.deck_size and facts.any_unseen(facts.missing):
        yield f"{facts.still_needed} ({facts.odds(facts.missing)})."
    if effects.rivals_discard and (cards := sum(rival.hand_size for rival in facts.rivals)):
        yield f"the other hands hold {counted(cards, 'card')} in all."
    if isinstance(danger := effects.immune_to, Kind) and danger not in facts.harmless:
        yield from _unanswered(facts, (danger,))
    if effects.rob or effects.rivals_miss:
        yield f"{facts.score}."
    if facts.over_limit and effects.hand_limit >= effects.draw + effects.salvage:
        yield f"{you} are {counted(facts.over_limit, 'card')} over the hand limit."


def _unanswered(facts: Facts, dangers: tuple[Kind, ...]) -> Iterator[str]:
    if kinds := tuple(it for it in dangers if facts.unseen[it] and not facts.answers(it)):
        yield f"no card in {facts.your} hand stops {any_of(kinds)} ({facts.odds(kinds)})."


def for_salvaging(facts: Facts, card: Card) -> str:
    view, kind = facts.view, card.kind
    if view.danger and view.seat == view.turn and kind in beaten_by(view.danger.kind):
        return f"{with_article(kind)} would stop {view.danger}."
    use = _of_its_kind(facts, card)
    says_more = card.ability or not use
    return sentences(use, f"this takes back {facts.ability(card)}." if says_more else "")


def _of_its_kind(facts: Facts, card: Card) -> str:
    kind = card.kind
    if kind is Kind.EVENT or is_a_dud(card):
        return ""
    if kind is Kind.CHARACTER:
        return f"{SHIELD}." if facts.me.treasures else ""
    if kind in DANGERS:
        return f"{facts.stoppers(kind)}."
    if kind not in HEIST_KINDS:
        stops = f"{with_article(kind)} stops {any_of(beats(kind))} ({facts.odds(beats(kind))})."
        return next(_unanswered(facts, beats(kind)), stops)
    if facts.held[kind] and facts.gain(card) > 1:
        return f"{card} is worth {facts.gain(card)} points."
    held = facts.held[kind] or "none"
    return f"every heist needs {with_article(kind)}, and {facts.you} hold {held}."
