"""Deciding who is told what, and when."""

from typing import TYPE_CHECKING

from msgspec import json

from timebandits.engine import Rules
from timebandits.tables import messages
from timebandits.tables.hands import ask, hand_in_words
from timebandits.tables.lobby import why_no_start
from timebandits.tables.play import Play
from timebandits.tables.scene import Scene, names
from timebandits.tables.setup import rules_key
from timebandits.tables.watcher import Watcher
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
    scene = None
    for watcher in table.watchers:
        handover = watcher.pass_to(asked)
        seat = watcher.seat
        game = play.seen_by(seat)
        own = None if seat is None else (play.version(seat), table.passing_ahead.get(seat))
        state = (game, watcher.seats, handover, own, seat == asked, watcher.wants_tips)
        if state == watcher.game_told:
            continue
        if scene is None or scene.game is not game:
            scene = Scene(game, table.setup.names, table.standings)
        since = min(watcher.moves_told, len(scene.history))
        discards_since = min(watcher.discards_told, len(scene.discards))
        watcher.game_told = state
        watcher.moves_told, watcher.discards_told = len(scene.history), len(scene.discards)
        reader = seat if len(watcher.seats) == 1 else None
        watcher.tell(
            messages.Game(
                since,
                scene.events(since, reader),
                discards_since,
                names(scene.discards[discards_since:]),
                scene.board,
                scene.standing(reader),
                handover,
                None if seat is None else _you(table, play, watcher, scene, seat, seat == asked),
            )
        )


def _you(
    table: "Table", play: Play, watcher: Watcher, scene: Scene, seat: int, asked: bool
) -> messages.You:
    game = scene.game
    hand = game.hand(seat)
    if watcher.hand_told is None or watcher.hand_told.cards != hand:
        watcher.hand_told = hand_in_words(play.question if asked else game.view(seat))
    _, held, missing, heist = watcher.hand_told
    lesson = tip(game.view(seat)) if watcher.wants_tips else None
    return messages.You(
        seat,
        play.version(seat),
        held,
        missing,
        heist,
        seat == scene.last_mover and play.undo_point(seat) is not None,
        sorted(table.passing_ahead.get(seat, ())),
        messages.Tip(*lesson) if lesson else None,
        ask(play.question, play.offers, held, Voice(scene.names, seat)) if asked else None,
    )
