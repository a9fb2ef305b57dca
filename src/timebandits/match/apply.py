"""The one way in which a match changes."""

from timebandits.match import turns
from timebandits.match.commands import (
    Answer,
    AnswerFor,
    InLobby,
    MatchCommand,
    PassAhead,
    Undo,
)
from timebandits.match.lobby import arrange
from timebandits.match.match import Match, Outcome, Sender
from timebandits.match.seating import reseat

NOBODY = Sender(device="")  # for the commands that no page sends


def apply(match: Match, command: MatchCommand, now: float, sender: Sender = NOBODY) -> Outcome:
    """The match that follows, or else a Refusal. A shuffle comes from the match's dealer."""
    match command:
        case Answer():
            return turns.answer(match, command, now, sender), []
        case AnswerFor(moves):
            return turns.answer_for(match, moves, now), []
        case Undo():
            return turns.undo(match, command, now, sender), []
        case PassAhead():
            return turns.pass_ahead(match, command, sender), []
    if isinstance(command, InLobby):
        return arrange(match, command, now, sender.device)
    return reseat(match, command, now, sender.device)
