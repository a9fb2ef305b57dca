"""What the workshop's page can ask for. Each change is answered with all that is to be shown."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from itertools import count
from typing import Final

from msgspec import json

from timebandits.art import light_face_svg
from timebandits.engine import PRESETS, Card, Kind, Rules, RulesError
from timebandits.engine.names import plain
from timebandits.engine.rules.data import rules_to_data
from timebandits.engine.rules.deck import card_to_data
from timebandits.engine.rules.roles import MOST_INVENTED
from timebandits.errors import UserError
from timebandits.expansions.reading import SUFFIX, read_expansion
from timebandits.expansions.writing import file_stem, rule_file_text, write_expansion
from timebandits.pictures import PictureError, is_picture
from timebandits.site.workshop.abilities import words_for
from timebandits.site.workshop.draft import Art, Draft, added_place, places, with_card
from timebandits.site.workshop.forms import TEXTS, CardForm, RulesForm, described
from timebandits.site.workshop.paper import paper
from timebandits.site.workshop.screen import Choice, DraftScreen, Form, Paper, RoomForCards, Tile
from timebandits.site.workshop.trials import trial_of
from timebandits.text import forms as words
from timebandits.text.cards import rules_text
from timebandits.text.links import Carries, LinkError, pack, unpack
from timebandits.text.rulebook import left_out
from timebandits.text.words import capitalised

RULES: Final = "rules"  # the place of the form that is no card's
_TELLS_TYPE: Final = 12  # bytes of a picture
_LINK: Final = "expansion="
# What a message ends with for someone who has a terminal and a folder.
_ADVICE: Final = re.compile(r"; (`timebandits \w+`|put it there,)[\w ]+$")


class Editor:
    draft: Draft

    def __init__(self) -> None:
        self._form: CardForm | RulesForm | None = None
        self._fault = self._notes = ""
        self._given: set[str] | None = None  # the pictures that the page has

    def answer(self, method: str, *values: object) -> str:
        """Whether it went well and the reply, as a list in JSON."""
        try:
            reply = getattr(self, method)(*values)
        except (RulesError, LinkError, UserError) as error:
            return json.encode([False, _sentence(error)]).decode()
        return json.encode([True, reply]).decode()

    # Opening a draft.

    def invent(self, preset: str, number: int = 1) -> DraftScreen:
        self._open(Draft.begin(PRESETS[preset], _numbered(words.NEW_DECK, number)))
        return self.add_card()

    def open_file(self, name: str, data: bytes) -> DraftScreen:
        if is_picture(data := bytes(data)):
            raise UserError(words.ONLY_A_PICTURE)
        rules = read_expansion(name, data)
        self._open(Draft.begin(rules, rules.name))
        faults = (file.fault for file in rules.picture_files.values() if not file.picture)
        if notes := [_sentence(fault) for fault in dict.fromkeys(faults)]:
            self._notes = "\n".join([*notes, words.GIVE_PICTURES])
        return self._screen()

    def open_link(self, fragment: str) -> DraftScreen:
        return self.open_file("this link", unpack(Carries.EXPANSION, fragment.removeprefix(_LINK)))

    def resume(self, text: str, pictures: str, place: str) -> DraftScreen:
        self._open(Draft.resume(text, pictures))
        return self.show(place)

    def _open(self, draft: Draft) -> None:
        self.draft, self._form, self._given = draft, None, None
        self._fault = self._notes = ""

    # Changing it.

    def show(self, place: str, focus: str = "") -> DraftScreen:
        """A card's form, or that of the rules. Any other place is the deck."""
        rules = self.draft.rules
        if place in places(rules):
            self._form = CardForm(rules, place)
        else:
            self._form = RulesForm(rules) if place == RULES else None
        self._fault = ""
        return self._screen(focus)

    def add_card(self) -> DraftScreen:
        rules = self.draft.rules
        names = (_numbered(words.NEW_CARD, number) for number in count(1))
        name = next(name for name in names if plain(name) not in _names(rules))
        place, entry = added_place(len(rules.add)), card_to_data(Card(name, Kind.CHARACTER))
        self.draft.change(with_card(rules_to_data(rules), place, entry), place)
        return self.show(place, focus="name")

    def set(self, key: str, values: str) -> DraftScreen:
        """One field of the form. If the rules refuse it, the form keeps it and the draft waits."""
        if self._form:
            self._form.set(key, json.decode(values, type=list[str]))
            self._take_up(run=key if key in TEXTS else None)
        return self._screen()

    def remove_card(self) -> DraftScreen:
        if isinstance(form := self._form, CardForm):
            self.draft.change(with_card(rules_to_data(self.draft.rules), form.place, None), "")
        return self.show("")

    def put_back(self, name: str) -> DraftScreen:
        data = rules_to_data(self.draft.rules)
        data["remove"] = [each for each in data["remove"] if each != name]
        data["add"] += [card_to_data(card) for card in self.draft.base.add if card.name == name]
        self.draft.change(data, "")
        return self.show("")

    def undo(self) -> DraftScreen:
        if self._fault or not self.draft.can_go(-1):
            return self.show(self._place)
        return self.show(self.draft.go(-1))

    def redo(self) -> DraftScreen:
        return self.show(self.draft.go(1) if self.draft.can_go(1) else self._place)

    def set_picture(self, picture: str, source: str) -> DraftScreen:
        """In base 64. A picture that lies whole on the card has no source."""
        keep = self.draft.keep_picture
        return self._with_art(Art(keep(b64decode(picture)), source and keep(b64decode(source))))

    def move_picture(self, picture: str, across: int, down: int, zoom: int) -> DraftScreen:
        digest = self.draft.keep_picture(b64decode(picture))
        art = self._art and Art(digest, self._art.source, (across, down, zoom))
        return self._with_art(art, run="picture")

    def remove_picture(self) -> DraftScreen:
        return self._with_art(None)

    def _with_art(self, art: Art | None, run: str | None = None) -> DraftScreen:
        if isinstance(self._form, CardForm):
            if self._fault:  # the picture must not be lost with a name that cannot be kept
                self.show(self._place)
            self._take_up(run, {self._place: art})
        return self._screen()

    def _take_up(self, run: str | None, new_art: dict[str, Art | None] | None = None) -> None:
        draft, form, place = self.draft, self._form, self._place
        art = {at: each for at, each in (draft.art | (new_art or {})).items() if each}
        try:
            if isinstance(form, CardForm):
                _check_name(form.card.name, _names(draft.rules, but=place))
                draft.change(form.data(draft.rules, place in art), place, art, run)
            elif form:
                _check_name(form.typed["name"], set())
                draft.change(form.typed, place, art, run)
            self._fault = ""
        except RulesError as error:
            self._fault = _sentence(error)
        except PictureError as error:
            self._fault = f"The picture {error}."

    # What else the page needs of it.

    def face(self, place: str) -> str:
        card = places(self.draft.rules).get(place)
        return self._face(card, place) if card else ""

    def sketch(self, key: str, text: str) -> str:
        """The face with this text in a field. It changes nothing, so it keeps up with typing."""
        form = self._form
        return self._face(form.sketch(key, text), form.place) if isinstance(form, CardForm) else ""

    def _face(self, card: Card, place: str) -> str:
        """Its picture is only named, by its digest, since the page has it already."""
        if not (art := self.draft.art.get(place)):
            return light_face_svg(card, self.draft.rules)
        start = self.draft.picture(art.picture)[:_TELLS_TYPE]
        face = light_face_svg(card, self.draft.rules, art=start)
        return face.replace(f"base64,{b64encode(start).decode()}", f"base64,{art.picture}")

    def catalogue(self) -> list[Tile]:
        tiles = (self._tile(*each) for each in places(self.draft.rules).items())
        return sorted(tiles, key=lambda tile: list(Kind).index(Kind(tile.kind)))

    def picture_source(self) -> dict[str, object]:
        assert self._art
        return {"source": self.draft.picture(self._art.source), "focus": self._art.focus}

    def link(self) -> str:
        return _LINK + pack(Carries.EXPANSION, rule_file_text(self.draft.rules).encode())

    def file(self) -> bytes:
        return write_expansion(self.draft.rules)

    def for_a_table(self) -> str:
        rules = self.draft.rules
        return json.encode({"rules": rules_to_data(rules), "pictures": rules.pictures}).decode()

    def paper(self, ink_saver: bool) -> Paper:
        return paper(self.draft.rules, self.draft.base, ink_saver)

    # The screen.

    @property
    def _place(self) -> str:
        form = self._form
        return form.place if isinstance(form, CardForm) else RULES if form else ""

    @property
    def _art(self) -> Art | None:
        return self.draft.art.get(self._place)

    def _screen(self, focus: str = "") -> DraftScreen:
        draft, rules = self.draft, self.draft.rules
        usual, art = set(draft.base.printed), draft.art
        new = ((at, card) for at, card in places(rules).items() if card not in usual or at in art)
        tiles = [self._tile(*each) for each in sorted(new, key=lambda it: it[1] not in rules.add)]
        pictures, given = draft.pictures, self._given
        self._given = set(pictures)
        used = rules.roles.invented
        return DraftScreen(
            name=rules.name,
            summary=words.summary_words([tile.name for tile in tiles], draft.base),
            file_name=file_stem(rules.name) + SUFFIX,
            players=rules.player_counts,
            tiles=tiles,
            taken_out=[*rules.remove, *_gone(draft.base, rules)],
            room=RoomForCards(used, MOST_INVENTED, words.room_words(rules, MOST_INVENTED - used)),
            unplayed=left_out(rules),
            notes=self._notes,
            form=self._shown_form(focus),
            can_undo=draft.can_go(-1) or bool(self._fault),
            can_redo=draft.can_go(1),
            trial=trial_of(rules, draft.start, draft.base),
            text=draft.text,
            pictures=None if given == self._given else pictures,
        )

    def _shown_form(self, focus: str) -> Form | None:
        form, rules = self._form, self.draft.rules
        if not isinstance(form, CardForm):
            return Form(RULES, list(form.fields(rules)), self._fault) if form else None
        card, fields = places(rules)[form.place], list(form.fields(rules, self._art))
        undealt = (
            words.ON_PAPER if card.paper_text else "" if card in rules.deck else words.IN_A_CREW
        )
        return Form(
            form.place,
            fields,
            self._fault,
            face=self._face(card, form.place),
            words=described(card, rules_text(card, rules)),
            prices=[] if undealt else list(_prices(card, rules)),
            unplayed=undealt,
            focus=focus,
        )

    def _tile(self, place: str, card: Card) -> Tile:
        does, art = rules_text(card, self.draft.rules), self.draft.art.get(place)
        looks = f"{art.picture if art else card.original} {card.flavour} {card.value}"
        return Tile(place, card.name, card.kind, card.copies, does, described(card, does), looks)


def _prices(card: Card, rules: Rules) -> Iterator[Choice]:
    """The card's numbers, with its price first."""
    ability = rules.effects(card)
    for key, amount in ability.parts().items():
        if isinstance(amount, int):
            yield Choice(key, words_for(ability, key))
    if card.kind is Kind.TREASURE and isinstance(card.value, int):
        yield Choice("value", words.label("value"))


def _gone(base: Rules, rules: Rules) -> list[str]:
    """The cards that an expansion added, and that are not there under any name."""
    there = {name for card in rules.add for name in (card.name, card.original)}
    return [card.name for card in base.add if card.name not in there]


def _numbered(name: str, number: int) -> str:
    return f"{name} {number}" if number > 1 else name


def _names(rules: Rules, but: str = "") -> set[str]:
    return {plain(card.name) for place, card in places(rules).items() if place != but}


def _check_name(name: str, taken: set[str]) -> None:
    """The engine would refuse it too, but in the words of a rule file."""
    if not name.strip() or plain(name) in taken:
        raise RulesError(words.NAME_TAKEN if name.strip() else words.NO_NAME)


def _sentence(cause: object) -> str:
    text = capitalised(_ADVICE.sub("", str(cause)))
    return text if text.endswith((".", "?")) else f"{text}."
