"""From a view back to a whole game that it could have come from."""

from collections.abc import Sequence

from timebandits.engine.core.dice import Dice
from timebandits.engine.deal import whole_number
from timebandits.engine.game import Game, replayed
from timebandits.engine.moves import Question
from timebandits.engine.rules.cards import Card
from timebandits.engine.rules.kinds import Kind
from timebandits.engine.view import View


def sample_game(view: View, seed: int | None = None, own_draws: Sequence[str] = ()) -> Game:
    """A game with the same moves and the same view, and the unseen cards dealt at random.

    A view does not say in which order its own cards came; `own_draws` can.
    """
    dice = Dice(None if seed is None else whole_number("the seed", seed))
    rules, players, first = view.rules, view.players, view.height_order[0]
    deck = [""] * len(rules.cards)
    # The places in the deck that each seat has drawn, and that no played card has yet explained.
    open_places: list[list[int]] = [[] for _ in range(players)]
    own_places: list[int] = []
    drawn = 0

    def draw(seat: int, cards: int) -> None:
        nonlocal drawn
        places = range(drawn, min(drawn + cards, len(deck)))
        open_places[seat].extend(places)
        if seat == view.seat:
            own_places.extend(places)
        drawn += len(places)

    def put(card: Card, seat: int) -> None:
        places = open_places[seat]
        deck[places.pop(dice.below(len(places)))] = card.name

    for place, dealt in enumerate(rules.hand_sizes(players)):
        draw((first + place) % players, dealt)
    draw(first, rules.draw)
    for event in view.history:
        card = event.move.card
        if card and not event.move.is_use and event.question is not Question.FORFEIT:
            put(card, event.seat)
        draw(event.turn, event.drew)
        if event.next_turn is not None:
            draw(event.next_turn, event.luck)

    in_order = view.unseen
    unseen = [in_order[index] for index in dice.order(len(in_order))]
    held = view.treasures_held
    if held:  # the deck is empty, and everyone has shown how many Treasures they hold
        treasures = [card for card in unseen if card.kind is Kind.TREASURE]
        unseen = [card for card in unseen if card.kind is not Kind.TREASURE]
        for seat in range(players):
            for _ in range(0 if seat == view.seat else held[seat]):
                put(treasures.pop(), seat)
    if view.seat is not None:
        for card in view.hand:
            put(card, view.seat)
    if own_draws and sorted(own_draws) != sorted(deck[place] for place in own_places):
        raise ValueError("own_draws must name each card that this seat has drawn, once")
    for place, name in zip(own_places, own_draws, strict=False):
        deck[place] = name
    deck = [name or unseen.pop().name for name in deck]
    return replayed(rules, view.height_order, deck, [event.move for event in view.history])
