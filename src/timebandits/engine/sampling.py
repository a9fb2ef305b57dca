"""From a view back to a whole game that it could have come from."""

from collections.abc import Sequence

from timebandits.engine.board import new_table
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
    deck = [""] * len(rules.deck)
    # The places in the deck that each seat has drawn, and that no played card has yet explained.
    open_places: list[list[int]] = [[] for _ in range(players)]
    own_places: list[int] = []
    salvaged: list[list[Card]] = [[] for _ in range(players)]  # these have their places already
    drawn = 0

    def draw(seat: int, cards: int) -> None:
        nonlocal drawn
        places = range(drawn, min(drawn + cards, len(deck)))
        open_places[seat].extend(places)
        if seat == view.seat:
            own_places.extend(places)
        drawn += len(places)

    def put(card: Card, seat: int) -> None:
        if card in salvaged[seat]:
            salvaged[seat].remove(card)
        else:
            deal(card, seat)

    def deal(card: Card, seat: int) -> None:
        places = open_places[seat]
        deck[places.pop(dice.below(len(places)))] = card.name

    for place, dealt in enumerate(rules.hand_sizes(players)):
        draw((first + place) % players, dealt)
    # The first turn's draw, with whatever a starting crew adds to it.
    draw(first, new_table(view.table.numbers, view.height_order).luck_draw)
    for event in view.history:
        card = event.move.card
        if card and event.question is Question.SALVAGE:
            salvaged[event.seat].append(card)
        elif card and not event.move.is_use and event.question is not Question.FORFEIT:
            put(card, event.seat)
        if event.causes.threatener is not None:
            draw(event.causes.threatener, event.causes.rival_drew)
        draw(event.turn, event.drew)
        if event.next_turn is not None:
            draw(event.next_turn, event.luck)

    in_order = list(view.unseen)
    for seat in range(players):
        for card in () if seat == view.seat else salvaged[seat]:
            in_order.remove(card)
    unseen = [in_order[index] for index in dice.order(len(in_order))]
    held = view.treasures_held
    if held:  # the deck is empty, and everyone has shown how many Treasures they hold
        treasures = [card for card in unseen if card.kind is Kind.TREASURE]
        unseen = [card for card in unseen if card.kind is not Kind.TREASURE]
        for seat in range(players):
            known = sum(card.kind is Kind.TREASURE for card in salvaged[seat])
            for _ in range(0 if seat == view.seat else held[seat] - known):
                deal(treasures.pop(), seat)
    if view.seat is not None:
        for card in view.hand:
            put(card, view.seat)
    if own_draws and sorted(own_draws) != sorted(deck[place] for place in own_places):
        raise ValueError("own_draws must name each card that this seat has drawn, once")
    for place, name in zip(own_places, own_draws, strict=False):
        deck[place] = name
    deck = [name or unseen.pop().name for name in deck]
    return replayed(rules, view.height_order, deck, [event.move for event in view.history])
