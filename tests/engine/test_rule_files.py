"""A rule file as people really save it reads like a clean one; a bad one gets one clear line."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.fuzzing import assert_one_line, capped, fuzz, mangled, outcome, values, words
from tests.engine.games import LARGEST, played_out
from tests.engine.stored import FIXTURES
from timebandits import Ability, Card, Game, Kind, Rules, RulesError, load_rules
from timebandits.engine import PRESETS
from timebandits.engine.rules.data import rules_to_data
from timebandits.engine.rules.ruleset import KEYS

SAMPLE = (FIXTURES / "house-rules.toml").read_text(encoding="utf-8")
CAFE_RULES = Rules(
    name="Café rules",
    deal={2: 5, 3: (4, 5, 6)},
    draw=3,
    hand_limit=6,
    turns_missed=1,
    kevin_draws=2,
    fidgit_price=1,
    strutter_price=3,
    dreamer_price=4,
    tie_breaks=("treasures in hand", "characters", "latest in turn order"),
    remove=("Supreme Being", "Song & Dance Routine"),
    add=(Card("Crème Brûlée", Kind.TREASURE), Card("Winston", Kind.CHARACTER, Ability.FIDGIT)),
)


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "Friday night.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_rules(path)

    return load


def as_toml(data):
    def spelt(value):
        if isinstance(value, dict):
            return "{" + ", ".join(entries(value)) + "}"
        if isinstance(value, list | tuple):
            return "[" + ", ".join(map(spelt, value)) + "]"
        return json.dumps(value, ensure_ascii=False)

    def entries(table):
        return (f"{spelt(key)} = {spelt(value)}" for key, value in table.items())

    return "\n".join(entries(data))


def test_the_first_rule_file_still_opens():
    assert load_rules(FIXTURES / "house-rules.toml") == CAFE_RULES


def test_what_a_file_leaves_out_is_as_published_and_it_goes_by_its_own_name(load):
    assert load("draw = 3") == Rules("Friday night", draw=3)


def test_the_largest_rules_fit_in_a_file(load):
    assert load(as_toml(rules_to_data(LARGEST))) == LARGEST


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_loads_by_name_in_any_letter_case(name):
    assert load_rules(name.title()) == PRESETS[name]


def test_a_misspelt_preset_names_the_nearest_and_a_missing_file_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(RulesError, match="did you mean 'published'"):
        load_rules("publishd")
    with pytest.raises(RulesError, match=r"cannot read mine\.toml: No such file"):
        load_rules("mine.toml")


@pytest.mark.parametrize(("typed", "saved"), [("mine", "mine.toml"), ("a.toml", "a.toml.txt")])
def test_a_file_named_without_its_ending_is_pointed_out(tmp_path, monkeypatch, typed, saved):
    monkeypatch.chdir(tmp_path)
    (tmp_path / saved).touch()
    with pytest.raises(RulesError, match=f"did you mean {saved}"):
        load_rules(typed)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# A rule file", "\ufeff# A rule file"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n\n  "),
        ("hand_limit", "Hand_Limit"),
        ("hand_limit", "hand-limit"),
        ("hand_limit", '"hand limit"'),
        ("[[add]]", "[[ADD]]"),
        ("kind", "Kind"),
        ('"Treasure"', '"treasure"'),
        ('"Fidgit"', "'FIDGIT'"),
        ("Supreme Being", " supreme  being"),
        ("treasures in hand", "Treasures_In_Hand"),
        ("Crème Brûlée", "Crème\u00a0Brûlée "),
        ("è", "e\N{COMBINING GRAVE ACCENT}"),
        ("draw = 3", "draw=3 # not 2..."),
    ],
    ids=ascii,
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, old, new):
    assert load(SAMPLE.replace(old, new)) == CAFE_RULES


def test_one_item_needs_no_list(load):
    rules = load('remove = "Og"\ntie_breaks = "height"\n[add]\nname = "Grail"\nkind = "Treasure"')
    assert (rules.remove, rules.tie_breaks, len(rules.add)) == (("Og",), ("height",), 1)


@pytest.mark.parametrize("key", KEYS)
def test_a_misspelt_key_names_the_nearest_real_one(load, key):
    for typo in (key[:-1], key + "s", key[0] + key):
        with pytest.raises(RulesError, match=f"no rule called '{typo}'; did you mean '{key}'"):
            load(f"{typo} = 1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("draw = 3\nDRAW = 4", "draw is set twice"),
        ("draw = 31", "draw must be a whole number from 1 to 30, not 31"),
        ('draw = "3"', "draw must be a whole number from 1 to 30, not '3'"),
        ("draw = 3\nhand_limit: 4", "not valid TOML.*line 2"),
        ("last_round = True", "line 1 needs true in small letters"),
        ("[[add]]\nname = Robin Hood\n", 'line 2 needs quotes round its text, as in "Robin Hood"'),
        ("[[add]]\nability = { pay: 1 }", "line 2 has : where = is needed"),
        ("[[add]]\r\nability = { pay = 1,\r\ndraw = 1 }", "line 2 .* must be on one line"),
        ('[[remove]]\nname = "Tank"', "write remove = "),
        ('[[change]]\ncard = "Og"\nability = [{ draw = 1 }]', "ability must be one table"),
        ("draw = 0x" + "f" * 60_000, "not a huge number"),
        ("draw = " + "9" * 60_000, "not valid TOML"),
        ("draw = " + "[" * 30_000 + "]" * 30_000, "nested too deeply"),
        ("draw" + ".a" * 30_000 + " = 1", "line 1 has more than 200 dots"),
        ("draw = " + ("[{a" + ".a" * 199 + " = [\n") * 60 + "]}]" * 60, "draw must be"),
        ("".join(f"k{n}{'.a' * 200} = 1\n" for n in range(150)), "no rule called 'k0'"),
        ("x" * 60_000 + " = 1", "no rule called 'xxx"),
        (f"[{'x' * 30_000}]\n" * 2, "not valid TOML"),
        ("#" * 70_000, "too large.*64 KiB"),
        ("[deal]\n7 = 4", "no player count called '7'"),
        ("[deal]\n2 = 4\ndraw = 3", r"'draw' must come before the first \[heading\]"),
        (f"{SAMPLE}hand_limit = 3", r"'hand_limit' must come before the first \[heading\]"),
        ('add = ["Grail"]', "needs a name and a kind"),
        ('[[add]]\nkind = "Foe"', "needs a name"),
        ('[[add]]\nname = "Grail"\nknid = "Foe"', "did you mean 'kind'"),
        ('name = "\\u001b[2J"', "must be printable text"),
        ("remove = [1]", "a card must be text, not 1"),
        (SAMPLE.encode("utf-16"), "not UTF-8"),
        (SAMPLE.encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(load, text, cause):
    with capped(), pytest.raises(RulesError, match=f"Friday night.toml: .*{cause}") as refusal:
        load(text)
    assert_one_line(refusal.value)


def assert_refused_or_playable(load, text):
    rules = outcome(load, text, RulesError)
    if rules is not None:
        game = Game(rules.player_counts[-1], seed=1, rules=rules)
        assert played_out(game, random.Random(1)).winner is not None
        assert load(as_toml(rules_to_data(rules))) == rules


@pytest.mark.slow
@fuzz
@given(mangled(SAMPLE.encode()))
def test_a_mangled_file_is_refused_or_can_be_played(load, data):
    assert_refused_or_playable(load, data)


@pytest.mark.slow
@fuzz
@given(
    st.dictionaries(st.sampled_from(KEYS), values, max_size=2)
    | st.fixed_dictionaries(
        {"add": st.fixed_dictionaries(dict.fromkeys(Card._fields, words | values))}
    )
)
def test_any_value_for_any_key_is_refused_or_can_be_played(load, data):
    assert_refused_or_playable(load, as_toml(data))
