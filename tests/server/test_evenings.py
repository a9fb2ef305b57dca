"""A table and its rematches: one invitation, the same seats and codes, and a running score."""

from tests.engine.scene import HEIST, Scene
from tests.server.host import play_out


def won_by_the_first_seat(players=2):
    scene = Scene(HEIST, players=players)
    return scene.play("Time Holes, The Titanic, pass, Fine Wine").finish().game


def rematch(host, page, *others, **wanted):
    """The pages of the people named, at the table to which this page's rematch leads."""
    code = page.send("rematch", **wanted)[-1]["code"]
    return [host.open(who, code) for who in others]


def test_every_rematch_names_the_evenings_first_table_and_playing_on_begins_another(host):
    ada, _ = host.deal(won_by_the_first_seat(), "Ada", "Bo")
    second = rematch(host, ada, "Ada", "Bo")
    play_out(second)
    (third,) = rematch(host, second[0], "Ada")
    branch = second[0].send("play_on", seat=0, index=1)[-1]["code"]
    assert ada.table["evening"] == second[0].table["evening"] == host.code
    host.restart()
    assert host.open("Ada", third.table["code"]).table["evening"] == host.code
    assert host.open("Ada", branch).table["evening"] == branch
