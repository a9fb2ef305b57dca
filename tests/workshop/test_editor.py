"""The workshop's forms and drafts, with no browser."""

import json
import random
from base64 import b64decode, b64encode
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.engine.expansions import EVIL, EVIL_FILE, RAIDERS_FILE, random_expansion
from tests.workshop.designer import Designer, RefusedError, photograph
from timebandits.art import light_face_svg
from timebandits.balance.figure_text import with_margin
from timebandits.balance.measures import Unit
from timebandits.engine import PRESETS, PUBLISHED, Kind
from timebandits.engine.rules.data import rules_from_data
from timebandits.engine.rules.effects import EFFECTS
from timebandits.lab import simulate
from timebandits.site.workshop import tester
from timebandits.site.workshop.draft import MOST_STEPS, Draft, places
from timebandits.site.workshop.editor import Editor
from timebandits.site.workshop.forms import CardForm, RulesForm
from timebandits.site.workshop.trials import SEED
from timebandits.text.links import Carries, pack

EVERY_DAY, IN_ALL, A_BATCH = 40, 2000, 200


def spelt_out(rules):
    """A form has no way to call an ability by a Character's name."""
    cards = (card._replace(ability=rules.effects(card)) for card in rules.change)
    return replace(rules, change=[card for card in cards if not is_as_published(card)])


def is_as_published(card):
    usual = next(each for each in PUBLISHED.cards if each.name == card.original)
    return card == usual._replace(ability=PUBLISHED.effects(usual), original=usual.name)


@pytest.mark.slow
@pytest.mark.parametrize(
    "seeds",
    [
        range(EVERY_DAY),
        *(
            pytest.param(range(first, first + A_BATCH), marks=pytest.mark.release)
            for first in range(0, IN_ALL, A_BATCH)
        ),
    ],
    ids=str,
)
def test_a_random_expansion_survives_the_form_the_link_and_the_file(seeds):
    for seed in seeds:
        rules = replace(random_expansion(seed), pictures={"New 0": photograph(size=(8, 8))})
        for place, card in places(rules).items():
            if card not in PUBLISHED.cards:
                form = CardForm(rules, place)
                enter_again(form, form.fields(rules, None))
                assert form.card._replace(ability=None) == card._replace(ability=None), seed
                assert rules.effects(form.card) == rules.effects(card), seed
        form = RulesForm(rules)
        enter_again(form, form.fields(rules))
        assert rules_from_data(form.typed) == rules, seed

        editor = Editor()
        editor.draft = Draft.begin(rules, rules.name)
        link, file = editor.link(), editor.file()
        editor.open_link(link)
        assert (editor.draft.rules, editor.draft.rules.pictures) == (rules, {}), seed
        editor.open_file("it.bandits", file)
        assert (editor.draft.rules, editor.draft.rules.pictures) == (rules, rules.pictures), seed


def enter_again(form, fields):
    """A control can hold only what it offers."""
    for field in [field for field in fields if field.values]:
        offered = [choice.value for choice in field.choices]
        assert field.control == "text" or set(field.values) <= set(offered), field
        form.set(field.key, field.values)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_random_expansion_can_be_made_from_a_blank_card(seed):
    rules, ada = random_expansion(seed), Designer()
    ada.copy_deck(rules)
    assert spelt_out(ada.rules) == spelt_out(rules)


@pytest.mark.slow
def test_whatever_a_cards_form_offers_is_accepted():
    rng, ada, offered = random.Random(1), Designer(), set()
    for _ in range(150):
        keys = [key for key in ada.fields if key in ("kind", "when", "pay", "needs", *EFFECTS)]
        key = rng.choice([*keys, *["effect"] * 3 * ("effect" in ada.fields)])
        if ada.fields[key]["removable"] and rng.random() < 0.7:
            ada.set(key)
        else:
            ada.set(key, rng.choice(ada.choices(key)))
        assert ada.form["fault"] == ""
        offered.update(ada.choices("effect"))
    assert offered == set(EFFECTS)


def test_the_form_offers_only_what_makes_sense_together():
    ada = Designer()
    assert "value" not in ada.fields and "when" not in ada.fields
    ada.fill(effect="draw", draw=3)
    assert "always" not in ada.choices("when")
    assert (ada.choices("pay")[0], ada.fields["pay"]["values"]) == ("3", ["3"])  # or it would loop
    ada.set("kind", Kind.FOE)
    assert ada.choices("when") == ["unanswered", "played"]
    assert "counts_as" not in ada.choices("effect")


def test_a_name_is_kept_as_typed_and_its_letters_are_undone_together():
    ada = Designer()
    for letters in range(len("Kevin's Mum") + 1):
        typed = "Kevin's Mum"[:letters]
        ada.set("name", typed)
        assert ada.fields["name"]["values"] == [typed]
        faults = {"": "Give it a name.", "Kevin": "Another card has that name."}
        assert ada.form["fault"] == faults.get(typed, "")
    assert "Mum" in ada.form["face"]
    ada.do("undo")
    assert ada.fields["name"]["values"] == ["New card"]
    ada = ada.after_a_reload()
    ada.do("redo")
    assert ada.fields["name"]["values"] == ["Kevin's Mum"]


@pytest.mark.parametrize("place", ["new-1", "Kevin", "Og"])
def test_the_face_that_follows_typing_is_the_one_that_the_card_gets(place):
    ada = Designer()
    ada.give_picture(photograph())
    ada.do("show", place)
    for key in ("name", "flavour", "paper_text"):
        assert "<svg" in ada.ask("sketch", key, " \0")
        sketch = ada.ask("sketch", key, " A  <b> ")
        ada.set(key, " A  <b> ")
        assert sketch == ada.form["face"]
    for digest, picture in ada.pictures.items():
        sketch = sketch.replace(digest, picture)
    assert sketch == light_face_svg(places(ada.rules)[place], ada.rules)


def test_a_new_name_is_followed_by_the_picture_the_crews_and_the_cards_that_need_it():
    ada = Designer()
    ada.fill(effect="steals", needs="Og")
    ada.do("show", "rules")
    ada.set("crew.1", "Og")
    ada.do("show", "Og")
    ada.give_picture(photograph())
    trial = ada.screen["trial"]["key"]
    ada.fill(name="Ogg", flavour="Oink.")
    assert (ada.rules.add[0].ability.needs, ada.rules.crew) == ("Ogg", ((), ("Ogg",)))
    assert ada.after_a_reload().rules.pictures == {"Ogg": photograph()}
    assert ada.screen["trial"]["key"] == trial  # so the bots play on
    with pytest.raises(RefusedError, match="Ogg"):
        ada.do("remove_card")


def test_a_removed_card_takes_its_own_picture_and_can_be_put_back():
    ada = Designer("invent", "legends")
    ada.give_picture(photograph())
    assert [tile["name"] for tile in ada.screen["tiles"]] == ["New card"]
    for place in ("new-1", "Tank"):
        ada.do("show", place)
        ada.do("remove_card")
    assert ada.screen["taken_out"] == ["Tank", "Robin Hood"]
    for name in ada.screen["taken_out"]:
        ada.do("put_back", name)
    assert set(ada.rules.cards) > set(PRESETS["legends"].cards)
    assert list(ada.rules.pictures) == ["New card"]


def test_a_card_that_is_changed_back_is_no_change():
    ada = Designer()
    ada.do("show", "Fidgit")
    ada.set("pay", 3)
    assert len(ada.screen["tiles"]) == 2
    ada.set("pay", 2)
    assert ada.rules.change == ()


def test_a_draft_forgets_its_oldest_steps_and_their_pictures():
    ada = Designer()
    ada.give_picture(photograph("red"))
    ada.give_picture(photograph("blue"))
    assert len(ada.pictures) == 2
    for step in range(MOST_STEPS):
        ada.set("copies", 2 + step % 2)
    assert [*map(b64decode, ada.pictures.values())] == [photograph("blue")]


def test_past_a_limit_the_form_says_why_and_the_draft_waits():
    ada = Designer()
    ada.fill(kind=Kind.TRAVEL, copies=31)
    assert "45 Travel cards; the limit is 31" in ada.form["fault"]
    assert ada.rules.add[0].copies == 1
    ada.do("undo")
    assert (ada.form["fault"], ada.fields["kind"]["values"]) == ("", ["Travel"])


def test_a_rule_file_opens_and_says_which_pictures_did_not_come():
    evil = Designer("open_file", "evil.toml", EVIL_FILE.read_bytes())
    assert evil.rules == EVIL
    assert "Musical Chairs is for the printed deck only" in evil.screen["unplayed"]
    raiders = Designer("open_file", "raiders.toml", RAIDERS_FILE.read_bytes())
    assert "crown.png" in raiders.screen["notes"]
    assert raiders.screen["notes"].endswith("is missing.\nOpen a card to choose its picture.")


def linked(text):
    return "open_link", pack(Carries.EXPANSION, text.encode())


@pytest.mark.parametrize(
    ("opening", "cause"),
    [
        (("open_link", linked("draw = 3")[1][:-6]), "cut short"),
        (linked("draw = 31"), "draw must be a whole number from 1 to 30"),
        (linked('extends = "mine.toml"'), r"'mine.toml', .* extended from here\.$"),
        (linked('remove = ["Zzzz"]'), r"no card called 'Zzzz'\.$"),
        (("open_file", "new.csv", b"name,kind\nCab,Travel"), "a card list is the whole deck"),
        (("open_file", "photo.jpg", photograph()), "That is a picture"),
        (("resume", '{"format": 2}', "{}", ""), "newer"),
        (("resume", '{"format": 1, "start": {}, "steps": [], "at": 0}', "{}", ""), "damaged"),
        (("resume", "[", "{}", ""), "damaged"),
    ],
)
def test_what_cannot_be_opened_is_refused_and_the_open_draft_stays(opening, cause):
    ada = Designer()
    with pytest.raises(RefusedError, match=cause):
        ada.do(*opening)
    ada.set("name", "Still here")
    assert ada.rules.add[0].name == "Still here"


def test_a_strangers_words_stay_text_on_the_face_and_on_paper():
    words = "<script>&</script>"
    card = f"name = '{words}'\nkind = 'Event'\nflavour = '{words}'\npaper_text = '{words}'"
    bo = Designer(*linked(f"name = '{words}'\n[[add]]\n{card}"))
    for drawing in (bo.ask("face", "new-1"), *bo.ask("paper", False)["sheets"]):
        picture = ElementTree.fromstring(drawing)
        assert words in "".join(picture.itertext())
        assert not picture.findall(".//{*}script")


def test_an_event_gives_up_its_stand_in_ability_for_paper_text_but_not_one_that_was_chosen():
    ada = Designer()
    ada.fill(kind="Event")
    assert "Draw 1 card" in ada.form["words"]
    sketched = ada.ask("sketch", "paper_text", "Everyone swaps hands.")
    ada.fill(paper_text="Everyone swaps hands.")
    assert ada.rules.add[0].ability is None
    assert sketched == ada.form["face"]
    ada.fill(paper_text="", draw=2)
    ada.fill(paper_text="Everyone swaps hands.")
    assert ada.rules.add[0].ability.draw == 2


def test_a_file_that_is_no_picture_is_not_kept():
    ada = Designer()
    ada.do("set_picture", b64encode(b"<svg/>").decode(), "")
    assert ada.form["fault"] == "The picture is not a PNG, JPEG or WebP."
    assert ada.pictures == ada.rules.pictures == {}


def test_the_figures_are_those_of_simulate_and_a_fair_price_mends_the_card():
    ada, bots = Designer(), tester.Tester()
    ada.fill(name="Highwayman", effect="rivals_discard", rivals_discard=3, pay=0)
    trial = ada.screen["trial"]
    for _ in range(2):
        found = json.loads(bots.step(trial["key"], trial["decks"], 4))
    games = int(found["games"].replace(",", ""))
    (result,) = simulate(ada.rules, players=4, seed=SEED, games=games, jobs=1).results
    (finding,) = (each for each in result.findings if each.subject == "Highwayman")
    assert found["cards"]["new-1"]["mark"] == finding.flag == "too strong"
    assert found["cards"]["new-1"]["text"].startswith(finding.text)
    assert found["figures"][-1]["now"] == with_margin(result.figures["length.turns"], Unit.COUNT)

    part = ada.form["prices"][0]["value"]
    while not (prices := json.loads(bots.price_step(trial["decks"], 4, "new-1", part)))["is_done"]:
        pass
    assert part == "pay" and prices["best"] > 0
    assert str(prices["best"]) in ada.choices("pay")


def test_a_card_that_no_number_mends_is_pointed_to_the_field_that_may():
    ada, bots = Designer(), tester.Tester()
    ada.fill(effect="rob", when="turn")
    decks = ada.screen["trial"]["decks"]
    while not (prices := json.loads(bots.price_step(decks, 4, "new-1", "rob")))["is_done"]:
        pass
    assert prices["best"] is None
    assert f"“{ada.fields['needs']['label']}”" in prices["text"]
