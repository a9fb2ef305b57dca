from timebandits import Game
from timebandits.server import limits


def test_a_player_may_say_a_few_set_things_to_the_whole_table(host, monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 1024.0)
    ada, bo = host.deal(Game(2, seed=1), "Ada", "Bo")
    eve, said = host.open("Eve"), host.hello().reactions["dismay"]
    assert eve.refusal("react", reaction="dismay")
    assert bo.refusal("react", reaction=said)["reason"] == "malformed"
    for _ in range(limits.REACTIONS.most):
        bo.send("react", reaction="dismay")
    assert ada.received[-1] == eve.received[-1] == {"type": "reaction", "seat": 1, "text": said}
    assert host.open("Bo").refusal("react", reaction="dismay")["reason"] == "limit"
    assert ada.send("react", reaction="gloat")[0]["seat"] == 0
