"""A record replays exactly, and anything else is refused in one line that names the cause."""

import hashlib
import json
import random
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.fuzzing import assert_one_line, capped, fuzz, mangled, outcome, values, words
from tests.engine.games import LARGEST, at_every_table, everything, played_out, positions
from tests.engine.stored import FIXTURES
from timebandits import Game, load_rules
from timebandits.engine.record import (
    LARGEST_RECORD,
    Occasion,
    Participant,
    Record,
    RecordError,
    read_record,
    write_record,
)

SAMPLE = (FIXTURES / "record-1.json").read_bytes().replace(b"\r\n", b"\n")
FIELDS = json.loads(SAMPLE)


def record_of(game):
    return Record(game, tuple(Participant(f"Player {seat}") for seat in range(game.players)))


def rewritten(**changes):
    """The sample as another program might write it: changed, but with a right checksum."""
    fields = FIELDS | changes | {"checksum": ""}
    checksum = hashlib.sha256(msgspec.json.encode(fields, order="sorted")).hexdigest()[:16]
    return json.dumps(fields | {"checksum": checksum}).encode()


def assert_refused(data, cause):
    with capped(), pytest.raises(RecordError, match=cause) as refusal:
        read_record(data)
    assert_one_line(refusal.value)


@at_every_table
def test_a_record_replays_exactly(players, house_rules):
    for game, _ in positions(players, house_rules, games=4, share=0.03):
        data = write_record(record_of(game))
        record = read_record(data)
        assert everything(record.game) == everything(game)
        assert write_record(record) == data


def test_a_record_keeps_its_occasion_and_leaves_out_an_ordinary_one():
    record = record_of(Game(2, seed=1))
    special = replace(record, occasion=Occasion((1, 0), (0, 2), "2027-01-31", practice=True))
    assert read_record(write_record(special)).occasion == special.occasion
    assert b"occasion" not in write_record(replace(record, occasion=Occasion()))


@pytest.mark.parametrize("occasion", [{"heights": [0]}, {"day": "2027-01-31\n"}, {"day": "../x"}])
def test_an_impossible_occasion_is_refused(occasion):
    assert_refused(rewritten(occasion=occasion), "edited or damaged")


def test_the_longest_games_fit_in_a_record_with_room_to_spare():
    game = played_out(Game(2, seed=1, rules=replace(LARGEST, deal=0, draw=1)), random.Random(1))
    data = write_record(record_of(game))
    assert read_record(data).game.moves == game.moves
    assert len(data) < LARGEST_RECORD / 10


def test_a_record_of_version_1_still_opens():
    record = read_record(SAMPLE)
    assert record.participants == (
        Participant("Zoë"),
        Participant("Vega", "normal"),
        Participant('<b>"小林"'),
    )
    assert record.game.rules == load_rules(FIXTURES / "house-rules.toml")
    assert (len(record.game.moves), record.game.ranking) == (125, [1, 2, 0])
    assert record.game.is_over


def test_a_record_of_version_2_opens_with_its_invented_cards():
    game = read_record((FIXTURES / "record-2.json").read_bytes()).game
    assert (game.rules.name, len(game.moves), game.ranking) == ("Raiders", 203, [1, 2, 0])


def test_a_field_that_a_file_leaves_out_is_no_part_of_its_checksum():
    record = read_record(rewritten(players=[{"name": name} for name in ("Ada", "Bo", "Cy")]))
    assert record.participants[0] == Participant("Ada", bot=None)


def test_a_record_says_which_deck_its_rules_change():
    assert json.loads(write_record(record_of(Game(2))))["rules"]["base"] == "published"


def test_a_person_can_read_a_record():
    lines = [line.strip() for line in write_record(read_record(SAMPLE)).decode().splitlines()]
    assert {'"name": "Zoë",', '"draw": 3,', '"Crème Brûlée",', '"pass",'} <= set(lines)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + SAMPLE,
        SAMPLE.replace(b"\n", b"\r\n"),
        SAMPLE.replace(b"\n", b"\r"),
        b"\n\n" + SAMPLE.replace(b"\n", b" \n\n"),
        SAMPLE.strip(),
        json.dumps(FIELDS, sort_keys=True).encode(),
        rewritten(),
    ],
    ids=["BOM", "CRLF", "CR", "blank lines", "no last line end", "reformatted", "rewritten"],
)
def test_a_record_saved_again_by_an_editor_reads_the_same(data):
    assert write_record(read_record(data)) == write_record(read_record(SAMPLE))


def test_a_record_cut_at_any_length_is_called_truncated():
    for length in range(1, len(SAMPLE.strip())):
        with pytest.raises(RecordError, match="truncated"):
            read_record(SAMPLE[:length])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"draw": 3', '"draw": 4'),
        ('"Vega"', '"Lyra"'),
        ('"pass",', ""),
        ('"Kevin"', '"kevin"'),
        ('"version": 1', '"version": 0'),
        ('"version": 1', '"version": "1"'),
        ('"moves"', '"truncated\\n"'),
        ('"checksum"', '"sum"'),
        ('"deck": [', '"deck": '),
    ],
)
def test_an_edited_record_is_called_edited(old, new):
    assert_refused(SAMPLE.replace(old.encode(), new.encode(), 1), "edited or damaged")


@pytest.mark.parametrize(
    "data",
    [
        b"Dear diary",
        b"[1, 2]",
        b'{"name": "something else"}',
        b'{"format": "chess", "version": 9}',
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        b"[" * 500_000,
        (FIXTURES / "house-rules.toml").read_bytes(),
    ],
    ids=lambda data: ascii(data[:12]),
)
def test_a_foreign_file_is_called_foreign(data):
    assert_refused(data, "not a Time Bandits record")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (SAMPLE + b" " * LARGEST_RECORD, "too large.*1 MiB"),
        (SAMPLE + SAMPLE, "edited or damaged"),
        (SAMPLE[:900] + bytes(4096), "edited or damaged"),
        (SAMPLE.decode().encode("utf-16"), "UTF-16"),
        (rewritten(version=3, moves={"a": "new shape"}), "newer Time Bandits.*version 3"),
        (rewritten(version=10**999), "newer Time Bandits"),
        (rewritten(moves=["pass", "Fine Wine"]), "move 2 breaks the rules"),
        (rewritten(moves=FIELDS["moves"] + ["pass"] * 100_000), "the game is over"),
        (rewritten(deck=FIELDS["deck"][1:]), "is missing"),
        (rewritten(deck=["Og"] * 100_000), "Og is there 100000 times"),
        (rewritten(height_order=[0, 1, 1]), "height order"),
        (rewritten(height_order=[0] * 100_000), "2 to 6 players"),
        (rewritten(players=FIELDS["players"][1:]), "2 players for 3 seats"),
        (rewritten(players=[{"name": "\x1b[2J", "bot": None}] * 3), "not printable"),
        (rewritten(players=[{"name": "Ada", "bot": "\n"}] * 3), "not printable"),
        (rewritten(rules={"draw": 0}), "draw must be"),
        (rewritten(rules={"base": "legends"}), "base deck"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_fault_is_named(data, cause):
    assert_refused(data, cause)


def test_rules_nested_to_any_depth_are_refused():
    for depth in (10, *range(850, 1000), 100_000):
        nested = b'"draw": ' + b"[" * depth + b"]" * depth
        with pytest.raises(RecordError, match="edited or damaged"):
            read_record(SAMPLE.replace(b'"draw": 3', nested))


def test_a_record_that_could_not_be_read_cannot_be_made():
    with pytest.raises(ValueError, match="1 players for 2 seats"):
        Record(Game(players=2), (Participant("Ada"),))


@pytest.mark.slow
@fuzz
@given(mangled(SAMPLE))
def test_a_mangled_record_is_refused_or_is_the_same_game(data):
    record = outcome(read_record, data, RecordError)
    assert record is None or write_record(record) == write_record(read_record(SAMPLE))


@pytest.mark.slow
@fuzz
@given(
    st.dictionaries(st.sampled_from(list(FIELDS)), values, min_size=1, max_size=1)
    | st.builds(lambda key, value: {"rules": FIELDS["rules"] | {key: value}}, words, values)
    | st.builds(lambda moves: {"moves": moves}, st.lists(words | st.just("pass"), max_size=9))
)
def test_nonsense_with_a_right_checksum_is_refused_or_plays_to_its_end(changes):
    record = outcome(read_record, rewritten(**changes), RecordError)
    assert record is None or played_out(record.game, random.Random(1)).winner is not None
