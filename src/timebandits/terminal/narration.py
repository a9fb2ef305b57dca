"""The story of a game so far, a paragraph to a turn."""

from collections.abc import Container, Iterable
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from timebandits.engine import Card, Event, Game, Question
from timebandits.terminal.layout import coloured, hanging
from timebandits.terminal.screen import Screen
from timebandits.text.story import new_turn, opening, tell
from timebandits.text.words import Voice, listed


class Line(NamedTuple):
    moves: int  # it is told once so many moves have been made
    turn: int  # from 1
    sentence: str
    cards: tuple[Card | None, ...] = ()
    is_routine: bool = False


def turn_starts(history: Iterable[Event]) -> list[int]:
    """For each turn begun so far, the number of moves made before it."""
    return [0, *(moves for moves, event in enumerate(history, 1) if event.next_turn is not None)]


def story(game: Game, voice: Voice, open_hands: Container[int | None]) -> list[Line]:
    """Every sentence so far. It names the cards drawn by the seats in `open_hands`, and no more."""
    rules, history = game.rules, game.history
    by_name = {card.name: card for card in rules.cards}
    draws = [by_name[name] for name in game.deck[: len(game.drawn_by)]]
    del draws[: len(draws) - sum(event.drew + event.luck for event in history)]

    def drawing(line: Line, seat: int, count: int) -> Line:
        cards = tuple(draws.pop(0) for _ in range(count))
        if seat not in open_hands:
            return line._replace(is_routine=True)
        sentence = f"{line.sentence.removesuffix('.')}: {listed(cards)}."
        return line._replace(sentence=sentence, cards=cards)

    turn = 1
    lines = [Line(0, turn, opening(game.view(None), voice))]
    for moves, event in enumerate(history, 1):
        routine = event.question is Question.THREATEN and event.move.is_pass and not event.skipped
        cards = (event.move.card, event.danger)
        lines += [Line(moves, turn, told, cards, routine) for told in tell(event, rules, voice)]
        if event.drew:
            index = -1 - len(event.skipped)
            lines[index] = drawing(lines[index], event.seat, event.drew)
        if event.next_turn is not None:
            turn += 1
            line = Line(moves, turn, new_turn(event, voice))
            lines.append(drawing(line, event.next_turn, event.luck))
    return lines


def show_story(screen: Screen, lines: Iterable[Line]) -> None:
    bullet = Text(screen.symbols("•"), "dim")
    for _, turn in groupby(lines, key=lambda line: line.turn):
        sentences = [
            coloured(line.sentence, line.cards, "dim" if line.is_routine else "") for line in turn
        ]
        screen.show(hanging([(bullet, Text(" ").join(sentences))]))
