"""The links that a finished match gives, and the matches that they lead to.

Whoever made a link knows every hand. So its match is either over or played alone, from the start,
and it is on nobody's record.
"""

from dataclasses import replace

from timebandits.bots import LEVELS
from timebandits.engine import Game, Move
from timebandits.engine.game import replayed
from timebandits.engine.record import Occasion, Participant, Record
from timebandits.match.bot_runs import bot_run
from timebandits.match.checks import finished
from timebandits.match.game_links import Linked
from timebandits.match.match import Match, Options
from timebandits.match.records import ELSEWHERE, as_match, as_record
from timebandits.match.setup import HARD_SEARCH, Challenge, Note
from timebandits.text.names import distinct_name, seat_name
from timebandits.text.passing_on import challenger, terms


def linked(match: Match) -> Linked:
    finished(match)
    record, setup = as_record(match), match.setup
    occasion = Occasion(record.occasion.heights, record.occasion.stood_in, practice=setup.practice)
    search = HARD_SEARCH if setup.fixed_search is None else setup.fixed_search
    return Linked(replace(record, occasion=occasion), search)


def persons_seat(record: Record) -> int:
    """In a game played alone."""
    return next(seat for seat, each in enumerate(record.participants) if each.bot is None)


def _bots_names(record: Record) -> list[str]:
    return [each.name for each in record.participants if each.bot]


def _with_person(record: Record, name: str) -> tuple[Participant, ...]:
    return tuple(each if each.bot else Participant(name) for each in record.participants)


def may_challenge(match: Match, device: str) -> bool:
    """A bot of the host's own is on no other host, and need not repeat."""
    setup = match.setup
    known = all(seat.bot in (None, *LEVELS) for seat in setup.seats)
    return setup.people == 1 and bool(setup.held_by(device)) and known


def replay_match(link: Linked, options: Options, now: float) -> Match:
    """Nobody here has a seat at it."""
    record = link.record
    if sum(each.bot is None for each in record.participants) == 1:
        sender = distinct_name(challenger(record, persons_seat(record)), _bots_names(record))
        record = replace(record, participants=_with_person(record, sender))
    match = as_match(record, ELSEWHERE, options, now)
    return match.but(setup=match.setup.but(practice=False, from_record=True))


def challenge_match(link: Linked, name: str, device: str, options: Options, now: float) -> Match:
    record, seat = link.record, persons_seat(link.record)
    seats = _with_person(record, seat_name(name, _bots_names(record)))
    dealt = Record(record.game.rewound(0), seats, Occasion(record.occasion.heights))
    match, occasion = as_match(dealt, device, options, now), record.occasion
    challenge = Challenge(
        record.names[seat],
        tuple(record.game.moves),
        link.search,
        occasion.stood_in,
        occasion.practice,
    )
    notes = (Note(0, terms(record, seat)),)
    return match.but(setup=match.setup.but(challenge=challenge, from_record=True, notes=notes))


def came_from(held: Match, opened: Match) -> bool:
    """Whether a stored match began as one that a link has just led to."""
    if held.progress is None or opened.progress is None:
        return False
    ours, theirs = held.progress.game, opened.progress.game
    if (ours.deck, held.setup.challenge) != (theirs.deck, opened.setup.challenge):
        return False
    is_that_replay = ours.moves == theirs.moves and held.setup.names == opened.setup.names
    return bool(opened.setup.challenge) or is_that_replay


def challengers_game(match: Match) -> Record:
    challenge, own = match.setup.challenge, as_record(match)
    assert challenge is not None
    game = replayed(own.game.rules, own.game.height_order, own.game.deck, challenge.moves)
    occasion = Occasion(own.occasion.heights, challenge.stood_in, practice=challenge.practice)
    return Record(game, _with_person(own, challenge.name), occasion)


def as_against_the_challenger(match: Match, game: Game) -> list[Move]:
    """A bot's run in the challenger's game, for as long as this one has gone the same way.

    So the same moves give the same game, although those bots may have thought by the clock, or
    have been another release's.
    """
    challenge, seat, made = match.setup.challenge, game.to_move, tuple(game.moves)
    if challenge is None or seat is None or match.setup.seats[seat].bot is None:
        return []
    if challenge.moves[: len(made)] != made:
        return []
    return bot_run(
        game,
        lambda view: next(
            move for move in view.legal_moves() if move.text == challenge.moves[len(view.history)]
        ),
    )
