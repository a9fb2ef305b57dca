"""A chapter as a match. It begins dealt, with one person, so nobody else can ever sit at it."""

from random import Random

from timebandits.engine import Game
from timebandits.journey.chapters import YOU, Chapter, rules_of
from timebandits.match.match import Match, Options
from timebandits.match.setup import Seat, Setup
from timebandits.text.names import seat_name


def chapter_game(chapter: Chapter, companions: tuple[str, ...], dealer: Random) -> Game:
    rules = rules_of(chapter, companions)
    deck = chapter.deal or dealer.sample([card.name for card in rules.deck], len(rules.deck))
    return Game(deck=deck, height_order=range(len(chapter.order)), rules=rules)


def chapter_match(
    chapter: Chapter,
    companions: tuple[str, ...],
    name: str,
    device: str,
    options: Options,
    now: float,
) -> Match:
    game = chapter_game(chapter, companions, options.dealer)
    person = Seat(seat_name(name, chapter.rivals), device)
    seats = [person if each == YOU else Seat(each, bot=chapter.level) for each in chapter.order]
    in_order = tuple(seat.name for seat in seats)
    setup = Setup(tuple(seats), game.rules, shortest=in_order, chapter=chapter.id)
    return Match.new(setup, options, now, game)
