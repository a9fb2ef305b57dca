"""A match at a prompt: what is shown, how its questions are put, and when it is saved."""

import time
from dataclasses import replace
from itertools import chain
from typing import Final

from timebandits.engine import Game, Question, View
from timebandits.match import commands
from timebandits.match.apply import apply
from timebandits.match.automatic import NO_CHOICE, automatic
from timebandits.match.match import Match, Sender
from timebandits.match.offers import Offer
from timebandits.match.progress import Progress
from timebandits.match.records import as_record
from timebandits.match.undo import undo_point
from timebandits.terminal.answers import simplified
from timebandits.terminal.asking import QUIT, Asking, Quit, WantsUndo
from timebandits.terminal.board import show_table
from timebandits.terminal.completion import Phrases
from timebandits.terminal.narration import Line, Story, show_story, turn_starts
from timebandits.terminal.opponents import Opponents
from timebandits.terminal.reference import show_tip
from timebandits.terminal.saves import SaveFile
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import KEYBOARD, known_level, match_of, people_in
from timebandits.text.prompts import heist_status, why_no_choice
from timebandits.text.words import counted

QUICKEST_HAND_OVER: Final = 0.2  # seconds; a line that comes sooner was typed by the last player


class Sitting:
    def __init__(self, screen: Screen, save: SaveFile, hints: bool | None, bots: Opponents) -> None:
        self._screen = screen
        record = save.record
        self._save = save
        self._bots = bots
        people = people_in(record)
        self.is_shared = len(people) > 1
        for level in filter(None, (each.bot for each in record.participants)):
            known_level(level)  # refuses one that this release lacks
        self._match = match_of(record)
        self._hints = not self.is_shared if hints is None else hints
        self._voice = self._match.setup.voice(people[0] if len(people) == 1 else None)
        self._story = self._new_story()
        self._told = self._recap_start(self._game.to_move)  # lines of the story
        self._table_is_news = True
        self._showing: int | None = None  # whose hand is on a shared screen

    def play(self) -> None:
        try:
            while (seat := self._game.to_move) is not None:
                try:
                    self._move(seat)
                except WantsUndo:
                    self._undo()
        finally:
            self._cover()
        self._tell()
        show_table(self._screen, self._game.view(None), self._voice)

    @property
    def _progress(self) -> Progress:
        assert self._match.progress is not None
        return self._match.progress

    @property
    def _game(self) -> Game:
        return self._progress.game

    def _answered(self, seat: int) -> Match:
        progress, screen, how = self._progress, self._screen, automatic(self._match)
        if how == NO_CHOICE and (reason := _why_unasked(progress.question)):
            self._tell(aside=reason)
        if how:
            return _after(self._match, commands.AnswerFor(self._bots.run(progress, how)), seat)
        if self.is_shared and screen.can_hide and self._showing != seat:
            self._hand_over(seat)
        else:
            self._catch_up()
        can_undo = undo_point(self._match, seat) is not None
        in_private = not self.is_shared or screen.can_hide
        asking = Asking(screen, self._game, seat, self._voice, self._hints, can_undo, in_private)
        return _tapped(self._match, asking.ask(), seat)

    def _move(self, seat: int) -> None:
        self._keep(self._answered(seat))
        self._story.follow(self._game)
        turn_ended = self._game.history[-1].next_turn is not None
        self._table_is_news |= turn_ended or self._game.to_move != seat
        if turn_ended:
            self._tell(leaving=1)  # the new turn's draw opens the next paragraph

    def _undo(self) -> None:
        seat, made = self._game.history[-1].seat, len(self._game.history)
        self._keep(_after(self._match, commands.Undo(self._progress.version(seat)), seat))
        self._story = self._new_story()
        self._told, self._table_is_news = len(self._story.lines()), True
        self._screen.say(f"{counted(made - len(self._game.history), 'move')} taken back.")

    def _keep(self, match: Match) -> None:
        self._save.write(replace(as_record(match), participants=self._save.record.participants))
        self._match = match

    def _new_story(self) -> Story:
        return Story(self._game, self._voice, open_hands=[self._voice.you])

    def _recap_start(self, seat: int | None) -> int:
        """Where the turn begins in which this seat last moved."""
        history = self._game.history
        last = max((n for n, event in enumerate(history) if event.seat == seat), default=0)
        turn = len(turn_starts(history[:last]))
        return sum(line.turn < turn for line in self._story.lines())

    def _tell(self, leaving: int = 0, aside: str = "") -> None:
        lines = self._story.lines()
        end = len(lines) - leaving
        asides = [Line(lines[-1].moves, lines[-1].turn, aside)] if aside else []
        show_story(self._screen, lines[self._told : end] + asides)
        self._told = end

    def _catch_up(self) -> None:
        self._tell()
        if self._table_is_news:
            show_table(self._screen, self._game.view(None), self._voice)
        self._table_is_news = False

    def _cover(self) -> None:
        """Wipe a hand off a shared screen, and be ready to tell again what went with it."""
        if self._showing is not None:
            self._screen.wipe()
            seat = self._game.to_move
            self._told = self._recap_start(self._showing if seat is None else seat)
            self._table_is_news, self._showing = True, None

    def _hand_over(self, seat: int) -> None:
        last = self._showing
        self._cover()
        self._catch_up()
        self._screen.gap()
        self._screen.say(f"Pass the keyboard to {self._voice.names[seat]}.", "heading")
        early = filter(None, self._screen.take_typed_ahead())  # it may name the last player's cards
        asked = time.monotonic()
        prompt, phrases = "Press Enter when nobody else is looking ", Phrases(("undo", "quit"))
        for typed in chain(early, self._screen.answers(prompt, phrases=phrases)):
            match simplified(typed):
                case "" if time.monotonic() - asked >= QUICKEST_HAND_OVER:
                    break
                case word if word in QUIT:
                    raise Quit
                case "undo" if last is not None and undo_point(self._match, last) is not None:
                    raise WantsUndo
                case "undo":
                    self._screen.say("Nothing to undo.")
        self._showing = seat
        show_tip(self._screen)


def _after(match: Match, command: commands.MatchCommand, seat: int) -> Match:
    return apply(match, command, time.time(), Sender(KEYBOARD, seat))[0]


def _tapped(match: Match, offer: Offer, seat: int) -> Match:
    """Cards that were typed at once are a tap each. The last needs none if it is the only one."""
    assert match.progress is not None
    taps = [offer.moves] if offer in match.progress.offers else [(move,) for move in offer.moves]
    end = len(match.progress.game.history) + len(offer.moves)
    for moves in taps:
        progress = match.progress
        if progress and len(progress.game.history) < end:
            index = [each.moves for each in progress.offers].index(moves)
            match = _after(match, commands.Answer(progress.version(seat), index), seat)
    return match


def _why_unasked(view: View) -> str:
    """For the two moments at which a lone player would wonder why they had no say."""
    if view.question is Question.TRAVEL:
        return f"{why_no_choice(view)} {heist_status(view)}"
    return why_no_choice(view) if view.question is Question.DEFEND else ""
