"""A player's own side of the table: their place, the badges and Undo."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import played_until
from tests.browser.stories import heist_in_hand
from tests.browser.test_layout import REASON, faults, give_a_long_hint, visit

pytestmark = pytest.mark.slow


def test_a_heist_keeps_its_badges_lit_and_can_be_undone_at_once(venue):
    ada = venue.table(heist_in_hand(), ["Ada", "Bo"], clock=True)
    expect(ada["#offers .heist"]).to_be_enabled()
    with ada.time_stopped():
        ada.press("Heist")
        expect(ada["#heist"]).to_contain_text("done!")
        expect(ada["#heist .missing"]).to_have_count(0)
        ada.press("Undo")
        expect(ada["#heist"]).to_contain_text("ready!")


def test_a_trapped_players_own_place_keeps_its_words_whole(venue):
    def is_trapped_and_asked(game):
        return game.to_move == 0 and game.view(0).player(0).turns_to_miss and len(game.moves) > 40

    me = visit(venue, played_until(is_trapped_and_asked, players=2), 0, routed=True)
    give_a_long_hint(me)
    me.sees(REASON, "#note")
    assert faults(me, "#board", [(568, 320)]) == []
    expect(me["#mine"]).to_have_attribute("data-form", "line")
