"""How far a player may take moves back without learning anything by it."""

from timebandits.match.automatic import goes_unasked
from timebandits.match.match import Match
from timebandits.match.progress import Progress, undoable


def undo_point(match: Match, seat: int) -> int | None:
    """The number of moves that an undo would leave.

    Another seat's answer counts once it is shown. Until then, a refusal would give it away.
    """
    progress = match.progress
    if progress is None or progress.game.is_over:
        return None
    history = progress.seen_by(seat).history
    points = range(len(history) - undoable(history, seat), len(history))
    if not match.options.undo_whole_run:
        return max((tap for tap in progress.taps if tap in points), default=None)
    # A record does not say where the taps were, so find the first question that was put.
    earlier = ((point, Progress.begin(progress.game.rewound(point))) for point in points)
    return next((point for point, then in earlier if not goes_unasked(match, then)), None)
