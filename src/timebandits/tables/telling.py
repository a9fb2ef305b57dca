"""Deciding who is told what, and when."""

from typing import TYPE_CHECKING

from msgspec import Raw, json

from timebandits.engine import Game, Rules, View
from timebandits.tables import messages, scene
from timebandits.tables.lobby import why_no_start
from timebandits.tables.play import Play
from timebandits.tables.setup import rules_key
from timebandits.tables.watcher import Watcher
from timebandits.text.prompts import heist_status, missing_for_heist
from timebandits.text.result import standing
from timebandits.text.tips import tip
from timebandits.text.words import Voice

if TYPE_CHECKING:
    from timebandits.tables.table import Table


def rule_set(rules: Rules) -> messages.RuleSet:
    return messages.RuleSet(rules_key(rules), rules.name, rules.player_counts)


def may_cover(table: "Table", watcher: Watcher, seat: int) -> bool:
    return seat == table.overdue and any(own != seat for own in watcher.seats)


def tell_seats(table: "Table") -> None:
    setup, venue = table.setup, table.venue
    here = {None, *(watcher.device for watcher in table.watchers)}
    message = messages.Table(
        code=table.code,
        phase=table.phase,
        seats=[],
        spectators=len({watcher.device for watcher in table.watchers if not watcher.seats}),
        rules=rule_set(setup.rules),
        shortest=setup.shortest,
        hints=setup.hints,
        alone=table.alone,
        can_hint=setup.allows_hints,
        cannot_start=why_no_start(setup),
        invitation=venue.invitation(table.code),
        wifi_switch=None,
        rematch=setup.rematch,
    )
    for watcher in table.watchers:
        message.wifi_switch = venue.wifi_switch if watcher.is_host else None
        message.seats = [
            messages.Seat(
                seat.name,
                seat.bot,
                mine=number in watcher.seats,
                here=seat.device in here,
                covered=seat.covered,
                can_cover=may_cover(table, watcher, number),
            )
            for number, seat in enumerate(setup.seats)
        ]
        encoded = json.encode(message)
        if hash(encoded) != watcher.table_told:
            watcher.table_told = hash(encoded)
            watcher.send(encoded)


def tell_game(table: "Table", play: Play) -> None:
    """A watcher gets a message only if its own view has changed: even an empty one would tell."""
    asked = None if table.autoplay.answering else play.game.to_move
    boards: dict[Game, tuple[Raw, list[str]]] = {}
    for watcher in table.watchers:
        handover = watcher.pass_to(asked)
        seat = watcher.seat
        game = play.seen_by(seat)
        own = seat is not None and (
            (seat, play.changes[seat], seat == asked, table.passing_ahead.get(seat))
        )
        state = (game, watcher.seats, handover, own, watcher.wants_tips)
        if state == watcher.game_told:
            continue
        watcher.game_told = state
        view = game.view(seat)
        if game not in boards:
            boards[game] = Raw(json.encode(scene.board(view))), scene.names(view.discards)
        board, discards = boards[game]
        voice = Voice(table.setup.names, seat if len(watcher.seats) == 1 else None)
        moves = len(view.history)
        since = min(watcher.moves_told, moves)
        discards_since = min(watcher.discards_told, len(discards))
        watcher.moves_told, watcher.discards_told = moves, len(discards)
        watcher.tell(
            messages.Game(
                since,
                scene.events(view, since, voice),
                discards_since,
                discards[discards_since:],
                board,
                standing(view, voice),
                handover,
                None if seat is None else _you(table, play, watcher, view, voice, seat == asked),
            )
        )


def _you(
    table: "Table", play: Play, watcher: Watcher, view: View, voice: Voice, asked: bool
) -> messages.You:
    seat = view.seat
    assert seat is not None
    lesson = tip(view) if watcher.wants_tips else None
    return messages.You(
        seat,
        play.version(seat),
        scene.names(view.hand),
        list(missing_for_heist(view)),
        heist_status(view),
        play.undo_point(seat) is not None,
        sorted(table.passing_ahead.get(seat, ())),
        messages.Tip(*lesson) if lesson else None,
        scene.ask(view, play.offers, voice) if asked else None,
    )
