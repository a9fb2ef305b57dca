"""One question put to one person, with all that they can ask for before they answer."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from rich.text import Text

from timebandits.coach import hint, warnings
from timebandits.engine import Game, Kind, View
from timebandits.match.offers import Offer, named, offers
from timebandits.terminal.answers import NotAMoveError, meant_offer, simplified
from timebandits.terminal.board import show_discards, show_table, show_unseen
from timebandits.terminal.completion import Phrases, move_phrases
from timebandits.terminal.hand import show_hand, show_menu
from timebandits.terminal.layout import coloured
from timebandits.terminal.narration import Story, show_story
from timebandits.terminal.reference import COMMANDS, look_up, show_help, show_rules, show_strategy
from timebandits.terminal.screen import Screen
from timebandits.text.prompts import prompt
from timebandits.text.words import Voice

QUIT = ("quit", "q", "exit")
_COACH = ThreadPoolExecutor(1)  # it weighs the offers while the player thinks


class Quit(Exception):  # noqa: N818
    """The player wants to stop for now."""


class WantsUndo(Exception):  # noqa: N818
    """The player wants their last moves back."""


@dataclass(frozen=True)
class Asking:
    screen: Screen
    game: Game
    seat: int
    voice: Voice
    hints: bool
    can_undo: bool
    in_private: bool  # only this person is looking, so the hand is shown unasked

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    @property
    def _checks_slips(self) -> bool:
        """A warning tells of the hand, and a second question would put a script out of step."""
        return self.in_private and self.screen.has_keyboard

    def ask(self) -> Offer:
        choices = offers(self.view)
        self._put(choices, with_hand=self.in_private)
        names = self.voice.names
        weighed = _COACH.submit(warnings, self.view, names) if self._checks_slips else None
        doubted: Offer | None = None
        for typed in self.screen.answers(phrases=self._phrases(choices), typist=self.seat):
            if doubted and simplified(typed) in ("y", "yes"):
                return doubted
            if doubted and simplified(typed) in ("n", "no"):
                typed = ""
            if self._obeyed(typed, choices):
                doubted = None
                continue
            try:
                offer = meant_offer(typed, self.view, choices, self.voice)
            except NotAMoveError as refusal:
                self.screen.say(str(refusal), "refusal")
                doubted = None
                continue
            if not weighed or offer == doubted or not (warning := self._warning(weighed, offer)):
                return offer
            self.screen.say(f"{warning} Type y to go ahead, or another move.", "warning")
            doubted = offer
        raise AssertionError("there is always another answer")

    def _phrases(self, choices: list[Offer]) -> Phrases:
        view = self.view
        moves = move_phrases(view, choices, self.voice) if self.in_private else Phrases()
        look_ups = [f"cards {name}" for name in (*Kind, *view.rules.cards)]
        return Phrases([*moves.usual, *COMMANDS], [*moves.longer, *look_ups])

    def _warning(self, weighed: Future[dict[int, str]], offer: Offer) -> str:
        choices, found = offers(self.view), weighed.result()
        if offer in choices:
            return found.get(choices.index(offer), "")
        game = self.game.copy()
        for move in offer.moves:  # cards that were typed at once are weighed one after another
            view = game.view(self.seat)
            index = [each.moves for each in offers(view)].index((move,))
            if words := warnings(view, self.voice.names).get(index):
                return words
            game.play(move)
        return ""

    def _put(self, choices: list[Offer], *, with_hand: bool) -> None:
        screen, view = self.screen, self.view
        name = None if self.seat == self.voice.you else self.voice.names[self.seat]
        if with_hand:
            show_hand(screen, view, choices, f"{name}'s" if name else "Your")
        screen.gap()
        question = coloured(prompt(view, self.voice), [view.danger], "bold")
        screen.show(Text.assemble((f"{name}: ", "heading") if name else "", question))
        if with_hand:
            show_menu(screen, view, choices, self.voice)

    def _obeyed(self, typed: str, choices: list[Offer]) -> bool:
        """Carry out a command that is not a move. False if this is none."""
        screen, view = self.screen, self.view
        match simplified(typed).split():
            case []:
                pass
            case [word] if word in QUIT:
                raise Quit
            case ["undo"] if self.can_undo:
                raise WantsUndo
            case ["undo"]:
                screen.say(
                    "Nothing to undo: a move stands once a card is drawn or another player answers."
                )
            case ["help" | "h" | "?"]:
                show_help(screen)
            case ["hint"]:
                self._hint(choices)
            case ["hand"]:
                self._put(choices, with_hand=True)
            case ["table"]:
                show_table(screen, view, self.voice)
            case ["log"]:
                screen.heading("The story so far")
                own = [self.seat] if self.in_private else []
                show_story(screen, Story(self.game, self.voice, own).lines())
            case ["discards"]:
                show_discards(screen, view)
            case ["unseen"]:
                # Counts that left out the hand would tell the others what it holds.
                show_unseen(screen, view if self.in_private else self.game.view(None))
            case ["rules"]:
                show_rules(screen, view.rules)
            case ["strategy"]:
                show_strategy(screen)
            case ["cards", *words]:
                if not look_up(screen, view.rules, " ".join(words)):
                    screen.say("No card has that name or kind.", "refusal")
            case _:
                return False
        return True

    def _hint(self, choices: list[Offer]) -> None:
        if not self.hints:
            self.screen.say("Hints are off. To allow them, quit and resume with --hints.")
            return
        advice = _COACH.submit(hint, self.view).result()
        offer = advice.offer
        key = (f"{choices.index(offer) + 1} ", "key")
        move = coloured(named(offer, self.view, self.voice), self.view.hand, "bold")
        self.screen.show(Text.assemble("Hint: ", key, move, f". {advice.reason}"))
