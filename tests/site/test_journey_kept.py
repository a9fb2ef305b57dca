"""In a browser's storage the journey is one row, which no game takes with it."""

import asyncio
import json
from itertools import permutations

from tests.site.shelf import NOON, Browser, played_on
from timebandits.journey.chapters import chapters
from timebandits.journey.dealing import chapter_match
from timebandits.match.match import Match, Options
from timebandits.server import api
from timebandits.server.store import ChapterWon
from timebandits.site.browser import files
from timebandits.site.browser.store import DEVICE, JOURNEY_ROW


def progress(browser):
    return {it.id: it.companion for it in browser.call(api.journey).chapters if it.won}


def having(*steps):
    browser = Browser()
    asyncio.run(browser.store.add_to_journey(DEVICE, *(ChapterWon(*step) for step in steps)))
    return browser


def test_a_win_outlasts_its_games_removal_and_goes_with_an_export():
    match = chapter_match(chapters()["bedroom"], (), "Ada", DEVICE, Options(), NOON)
    won = Match.new(match.setup, Options(), NOON, played_on(match.progress.game))
    browser = Browser().played("BBBBBB", won)
    assert browser.marks() == {"BBBBBB": "journey"}
    browser.call(api.remove_game, code="BBBBBB")
    elsewhere = Browser()
    assert "Your journey is up to date" in elsewhere.open(browser.export()).text
    for each in (browser, elsewhere):
        assert (each.marks(), progress(each)) == ({}, {"bedroom": ""})
    assert "journey" not in elsewhere.open(browser.export()).text


def test_exports_in_any_order_give_every_win_and_the_latest_choices():
    exports = [
        having(("bedroom", 5, "Og"), ("castiglione",)).export(),
        having(("bedroom", 9, "Strutter")).export(),
        having(("bedroom",), ("castiglione", 7, "Vermin")).export(),
    ]
    for order in permutations(exports):
        assert progress(Browser(*order)) == {"bedroom": "Strutter", "castiglione": "Vermin"}


def test_a_file_cannot_put_just_anyone_in_the_crew():
    export = having(("bedroom", 1e300, "Evil"), ("moon", 1, "Og")).export()
    assert progress(Browser(export)) == {"bedroom": ""}


def test_progress_that_could_not_be_saved_is_joined_with_another_tabs():
    ours, theirs = having(("bedroom", 5, "Og")), having(("castiglione",))
    rows = (json.dumps(each.shelf[JOURNEY_ROW]) for each in (ours, theirs))
    assert asyncio.run(theirs.shelf.write(files.settle(ours.store, *rows)))
    assert progress(theirs) == {"bedroom": "Og", "castiglione": ""}
