"""A finished game, step by step, with every hand."""

from timebandits.match.checks import finished
from timebandits.match.match import Match
from timebandits.protocol.replies import FrameInfo, ReplayReply
from timebandits.protocol.rules import rules_key
from timebandits.protocol.scene import Scene, names


def replay(match: Match) -> ReplayReply:
    game, setup = finished(match), match.setup
    end, moves, now = Scene(game, setup), game.moves, game.rewound(0)
    frames = []
    for event in end.events(-1, None):
        for move in moves[len(now.history) : event.n + 1]:
            now.play(move)
        scene = Scene(now, setup)
        hands = [names(now.hand(seat)) for seat in range(now.players)]
        standing, discards = scene.standing(None), len(scene.discards)
        turn = now.view(None).turns_played
        frames.append(FrameInfo(event.n + 1, turn, event, scene.board, standing, hands, discards))
    return ReplayReply(setup.names, rules_key(game.rules), names(end.discards), frames)
