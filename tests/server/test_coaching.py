"""Warnings, and how reviews share the server with hints."""

import pytest

from tests.browser.stories import badly_played
from tests.engine.scene import FOE, HEIST, Scene, crewed
from tests.server.host import BOT, at_once, play_out
from timebandits import Game
from timebandits.coach import verdicts
from timebandits.engine import PRESETS
from timebandits.server import limits
from timebandits.server.handlers import reviewing


@pytest.fixture
def over():
    return Scene(HEIST).finish().game


def types(messages):
    return [message["type"] for message in messages]


def test_a_doubtful_offer_is_weighed_only_when_asked_and_only_its_player_hears(host):
    ada, bo = host.deal(Scene(HEIST).play("Time Holes").game, "Ada", "Bo")
    assert [offer.get("doubt", False) for offer in ada.ask["offers"]] == [False, True]
    assert not host.services.coaches.begun
    heard = len(bo.received)
    (told,) = ada.send("warnings", version=0)
    assert told["warnings"][0] == "" and "nothing to steal" in told["warnings"][1]
    assert len(bo.received) == heard
    assert bo.refusal("warnings", version=0) and host.open("Eve").refusal("warnings", version=0)


def test_a_move_does_not_wait_for_its_warnings_and_they_do_not_follow_it(host):
    ada, _ = host.deal(Scene(HEIST).play("Time Holes").game, "Ada", "Bo")
    host.services.coaches.gate.clear()
    host.run(ada.command("warnings", version=0))
    host.run(ada.command("answer", version=0, offer=0))
    assert ada.you["version"] > 0
    host.services.coaches.gate.set()
    ada.send("ping")
    assert "warnings" not in types(ada.received)


def test_weighings_that_arrive_too_late_crowd_out_no_review(host, over):
    ada, _ = host.deal(over, "Ada", "Bo")
    late = [ada.command("warnings", version=0) for _ in range(limits.MOST_OWN_COACHING)]
    at_once(host, *late, ada.command("review", seat=0))
    host.run_until(lambda: "review" in types(ada.received))
    assert "limit" not in [message.get("reason") for message in ada.received]


def test_the_graph_can_come_first(host, over):
    ada, _ = host.deal(over, "Ada", "Bo")
    graph, review = ada.send("review", seat=0, graph_first=True)
    assert graph == {"type": "chances", "chances": review["chances"]}
    assert review["start"] + review["play"] + review["luck"] == pytest.approx(1, abs=1e-3)


def test_a_review_is_worked_out_once_and_says_you_only_to_its_player(host, over):
    ada, bo = host.deal(over, "Ada", "Bo")
    (own,), (other,) = ada.send("review", seat=0), bo.send("review", seat=0)
    assert own["summary"].startswith("You found") and other["summary"].startswith("Ada found")
    jobs = len(host.services.reviewers.begun)
    assert host.open("Ada").send("review", seat=0) == [own]
    assert host.open("Eve").send("review", seat=0) == [other]
    assert len(host.services.reviewers.begun) == jobs


def test_moves_made_by_a_covering_bot_are_not_reviewed(host):
    ada, bo = host.deal(Game(2, seed=1), "Ada", "Bo")
    ada.send("cover", seat=0)
    play_out([bo])
    (review,) = ada.send("review", seat=0)
    assert (review["slips"], review["best"], review["play"]) == ([], None, 0)
    assert review["decisions"] == 0 and "a bot played this seat" in review["summary"]


def test_a_lone_players_best_moves_are_stored(host, over):
    (ada,) = host.deal(over, "Ada", BOT)
    (review,) = ada.send("review", seat=0)
    host.restart()
    assert host.find().match.best_moves == (review["best_moves"], review["decisions"])
    assert 0 < review["best_moves"] < review["decisions"]


def test_an_offer_says_where_its_card_is(host):
    scene = crewed("Benson", "Benson", FOE, rules=PRESETS["legends"])
    ada, _ = host.deal(scene.game.copy(), "Ada", "Bo")
    assert [offer.get("from") for offer in ada.ask["offers"]] == ["crew", "hand", None]
    ada, _ = host.deal(scene.threaten(FOE).play("pass").game, "Ada", "Bo")
    assert ada.ask["offers"][0]["from"] == "crew" and "give up" in ada.ask["why_not"]["Benson"]


def test_a_full_queue_of_reviews_holds_up_no_hint_and_closed_pages_leave_it(host, over):
    reviewers, waiting = host.services.reviewers, host.services.reviews_waiting._held.total
    reviewers.gate.clear()
    host.deal(over, "Ada", "Bo")
    pages = [host.open(f"Eve {number}") for number in range(limits.MOST_REVIEWS // 5)]
    for page in pages * 5:
        host.run(page.command("review", seat=0))
    host.run_until(lambda: waiting() == limits.MOST_REVIEWS)
    late = host.open("Ada")
    assert late.refusal("review", seat=1)["reason"] == "limit"
    (cy,) = host.deal(Scene(HEIST).game, "Cy", BOT)
    assert types(cy.send("hint", version=0)) == ["hint"]
    for page in pages:
        page.leave()
    host.run_until(lambda: not waiting())
    assert "_go_on" not in reviewers.begun
    reviewers.gate.set()
    assert types(late.send("review", seat=1)) == ["review"]


def test_a_review_in_many_steps_tells_its_progress_and_goes_through_the_game_once(
    host, monkeypatch
):
    game, rewound = badly_played(), []
    monkeypatch.setattr(reviewing, "_STEP_SECONDS", 0)
    monkeypatch.setattr(verdicts, "taken", lambda view, _: rewound.append(len(view.history)) or [])
    (ada,) = host.deal(game, "Ada", BOT)
    *told, review = ada.send("review", seat=0, progress=True)
    done = [message["done"] for message in told]
    assert review["type"] == "review" and len(done) > len(game.moves)
    assert done == sorted(done) and done[0] < 0.1
    assert rewound == [index for index, event in enumerate(game.history) if event.seat == 0]


def test_a_full_queue_of_hints_refuses_the_next_until_it_has_room(host, monkeypatch):
    monkeypatch.setattr(limits, "MOST_COACHING", 1)
    host.restart()
    (ada,), (bo,) = (host.deal(Scene(HEIST).game, name, BOT) for name in ("Ada", "Bo"))
    coaches = host.services.coaches
    coaches.gate.clear()
    host.run(ada.command("hint", version=0))
    host.run_until(lambda: coaches.begun)
    assert bo.refusal("hint", version=0)["reason"] == "limit"
    coaches.gate.set()
    host.run_until(lambda: "hint" in types(ada.received))
    assert types(bo.send("hint", version=0)) == ["hint"]
