"""The workshop's page. tests/workshop has what needs no browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.printing.reading import card_texts, pages_of
from tests.workshop.visiting import add_effect, choose_picture
from timebandits import load_rules
from timebandits.balance.figure_text import with_margin
from timebandits.balance.measures import Unit
from timebandits.lab import simulate
from timebandits.site.workshop.trials import SEED

pytestmark = pytest.mark.slow

PICTURED = "#tiles image"
SVG = "image/svg+xml"
LABELLED = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/>
<foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml">A</p></foreignObject>
</svg>"""


def tab_to(visitor, selector, key="Enter"):
    for _ in range(60):
        if visitor[f"{selector}:focus"].count():
            return visitor.page.keyboard.press(key)
        visitor.page.keyboard.press("Tab")
    pytest.fail(f"the keyboard cannot reach {selector}")


def downloaded(visitor, label, folder):
    with visitor.page.expect_download() as coming:
        visitor.press(label)
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


def test_a_card_is_made_tested_printed_and_played_offline_and_sent_to_a_friend(site, tmp_path):
    site.offline_copy = True
    ada = site.visitor(path="/workshop.html")
    ada.sees("Ready to play offline.")
    site.host.stopped = True
    ada.page.reload()

    tab_to(ada, "#from-classic")
    ada.page.wait_for_selector("#field-name:focus")
    ada.page.keyboard.type("Highwayman")
    ada.sees("Highwayman", "#bench-face")
    ada["#picture-file"].set_input_files({"name": "a.svg", "mimeType": SVG, "buffer": LABELLED})
    ada.page.wait_for_selector("#bench-face image")
    choose_picture(ada.page)
    tab_to(ada, "canvas.frame", "ArrowLeft")
    ada.page.keyboard.press("Escape")
    tab_to(ada, "#field-effect")
    tab_to(ada, ".listing button")
    ada.page.wait_for_selector("#field-when")
    ada.page.keyboard.press("Control+z")
    expect(ada["#field-when"]).to_have_count(0)
    add_effect(ada.page, "Rob a rival")
    ada.sees("Too strong", "#card-verdict")
    ada.is_accessible()
    tab_to(ada, "#field-pay", "ArrowDown")
    ada.sees("3 cards", "#bench-face")
    tab_to(ada, "#form-done")

    tab_to(ada, "#send-draft")
    link = ada["#sheet input"].input_value()
    file = downloaded(ada, "Save the file", tmp_path)
    ada.page.keyboard.press("Escape")
    rules = load_rules(file)
    assert (list(rules.pictures), rules.add[0].ability.pay) == (["Highwayman"], 3)
    ada.page.wait_for_selector("#deck-figures:not(.stale)")
    shown = ada["#deck-verdict"].inner_text()
    games = int(shown.partition(" games between")[0].split()[-1].replace(",", ""))
    (result,) = simulate(rules, players=4, seed=SEED, games=games, jobs=1).results
    for key, unit in (("length.turns", Unit.COUNT), ("fun.idle", Unit.SHARE)):
        assert with_margin(result.figures[key], unit) in shown
    ada.is_accessible()

    tab_to(ada, "#print-draft")
    ada.sees("2 cards on 1 sheet", "#sheet")
    for paper in ("A4", "Letter"):
        (sheet,) = pages_of(ada.page.pdf(format=paper))
        card, changes = card_texts([sheet])  # which finds those of 63 by 88 mm
        assert len(sheet.images) == 1
        assert "pay3cards" in card and "Whatchanges" in changes
    ada.page.keyboard.press("Escape")

    tab_to(ada, "#play-draft")
    ada.press("Play now")
    assert ada.hand()
    assert ada.latest("table")["rules"]["name"] == rules.name
    ada.page.goto(site.host.url)
    ada.press("More")
    export = downloaded(ada, "Export games", tmp_path)
    assert len(json.loads(export.read_bytes())["drafts"]) == 1

    site.host.stopped = site.offline_copy = False
    bo = site.visitor(path=link)
    bo.sees("Highwayman", "#tiles")
    expect(bo[PICTURED]).to_have_count(0)
    bo.page.goto(site.host.url)
    for added in ("1 draft", "0 drafts"):
        bo["#file"].set_input_files(export)
        bo.sees(f"Added {added} to the workshop")
    bo["#file"].set_input_files(file)
    expect(bo[PICTURED]).to_have_count(1)
    bo.press("Back")
    expect(bo["#drafts li"]).to_have_count(3)
    bo.press("Invent a card")
    bo.sees("My expansion 2", "#draft-name")
