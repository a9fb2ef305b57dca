"""What a player may type, and what they are told when it will not do."""

import pytest

from tests.engine.names import KEPT
from tests.terminal.driving import ALONE, HEIST, IDLE, dealt, refusal, resume, run, save, saved
from timebandits import Card, Kind, Rules
from timebandits.terminal.asking import Asking

TWO_TRAVELS = ["Time Holes", "Time Portals", "The Titanic", "Kings Ransom", "Og", "Ogres"]
FIDGIT = ["Fidgit", "Wit", "Luck", "Ingenuity", "Spaceship", "Agamemnon"]
WITH_FIDGIT = ["pass", "Fidgit", "pass"]


@pytest.mark.parametrize(
    "typed",
    [
        "4",
        " 4. ",
        "Time Portals",
        "TIME  portals",
        "portal",
        '"Time Portals"',
        "travel by time portals",
    ],
)
def test_a_card_is_played_by_number_name_or_part(file, typed):
    resume(file, dealt(TWO_TRAVELS), typed)
    assert saved(file).game.moves == ["Time Portals"]


@pytest.mark.parametrize("typed", ["King's Ransom", "kings ransom", "steal"])
def test_punctuation_does_not_matter(file, typed):
    resume(file, dealt(HEIST, moves=["Time Holes", "The Titanic", "pass"]), typed)
    assert saved(file).game.moves[3] == "Kings Ransom"


def test_a_whole_name_is_never_taken_for_part_of_another(file):
    game = dealt(HEIST, ["Ogres", *IDLE[:3]], moves=["pass", "pass"])
    result = resume(file, game, "og", participants=ALONE[::-1])
    assert "Og is not in your hand." in result.text
    assert saved(file).game.moves == ["pass", "pass"]


def test_a_heist_is_one_answer(file):
    resume(file, dealt(HEIST), "heist")
    assert saved(file).game.moves[:4] == ["Time Holes", "The Titanic", "pass", "Kings Ransom"]


@pytest.mark.parametrize("typed", ["use Fidgit", "USE fid", "fidgit", "use"])
def test_an_ability_is_used_by_name(file, typed):
    resume(file, dealt(FIDGIT, moves=WITH_FIDGIT), typed)
    assert saved(file).game.moves[3:] == ["use Fidgit"]


@pytest.mark.parametrize("typed", ["wit, luck", "{Wit} {Luck}", "{Wit},luck"])
def test_several_cards_are_paid_at_once(file, typed):
    game = dealt(FIDGIT, moves=[*WITH_FIDGIT, "use Fidgit"])
    keys = {move.text: key for key, move in enumerate(game.legal_moves(), 1)}
    resume(file, game, "1 2 3", "1 1", typed.format(**keys))
    assert saved(file).game.moves[4:] == ["Wit", "Luck"]


def test_cards_that_are_typed_at_once_are_weighed_one_after_another(file, monkeypatch):
    monkeypatch.setattr(Asking, "_checks_slips", True)  # as at a keyboard
    hand = [*HEIST[:3], "Fine Wine", "Tank", "Knights"]
    game = dealt(hand, ["Ogres", "Wit", "Og", "Luck"], rules=Rules(hand_limit=4))
    for move in ("pass", "pass", "pass"):
        game.play(move)
    text = resume(file, game, "tank, titanic").text
    assert "without its Location. Type y to go ahead" in text
    assert saved(file).game.moves == game.moves


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("time", "more than one move: Travel by Time Holes; Travel by Time Portals."),
        ("kings ransom", "To steal a Treasure, first Travel"),
        ("titanic", "by playing a Travel first"),
        ("mad scheme", "Mad Scheme is not in your hand."),
        ("use fidgit", "Fidgit is not in your crew."),
        ("0", "There is no move 0: choose from 1 to 6."),
        ("7", "There is no move 7"),
        ("-1", "is not a move or a card"),
        ("1 2", "One move at a time."),
        ("o", "is not a move or a card"),
        ("9" * 4500, "is not a move or a card"),
        ("[/bold]\x1b[2J", "'[/bold][2J' is not a move or a card"),
        (",", "is not a move or a card"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_refusal_says_why_and_changes_nothing(file, typed, why):
    assert why in resume(file, dealt(TWO_TRAVELS), typed).text
    assert saved(file).game.moves == []


def test_an_ability_that_is_not_paid_for_cannot_be_used(file):
    game = dealt(["Og", *HEIST[:5]], moves=[*HEIST[:2], "Og"])
    assert (
        "Og is in your crew, and has no ability that you pay" in resume(file, game, "use og").text
    )


def test_an_added_card_with_an_awkward_name_can_be_played(file):
    name = "[b]Boat, 2!"
    rules = Rules(add=[Card(name, Kind.TRAVEL)])
    result = resume(file, dealt([name, *HEIST[1:]], rules=rules), name.upper())
    assert f"Travel by {name}" in result.text
    assert saved(file).game.moves == [name]


@pytest.mark.parametrize("name", KEPT, ids=ascii)
def test_a_card_in_any_script_is_shown_whole_and_played_by_its_name(file, name):
    game = dealt([name, *HEIST[1:]], rules=Rules(add=[Card(name, Kind.TRAVEL)]))
    assert f"Travel by {name}" in resume(file, game, name.replace("\ufe0f", "")).text
    assert saved(file).game.moves == [name]


def test_input_as_an_editor_saves_it_reads_like_clean_input(file):
    typing = b"\xef\xbb\xbfTime Holes \r\n\r\n\xff\xfe\r\tTitanic"
    run("play", "--resume", save(file, dealt(HEIST)), typing=typing)
    assert saved(file).game.moves == ["Time Holes", "The Titanic"]


@pytest.mark.parametrize("lines", [["pass"] * 5000, ["help"] * 5000, [""] * 5000])
def test_a_pipe_that_never_answers_is_stopped(file, lines):
    result = run("play", "--seed", 1, "--save", file, typing=lines)
    assert "the input does not answer the question" in refusal(result)
    assert f"--resume {file}" in result.output


def test_an_endless_line_is_refused(file):
    assert "longer than 5000" in refusal(resume(file, dealt(HEIST), "x" * 100_000))
