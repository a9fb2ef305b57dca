"""Rule files that change cards, and that build on one another."""

import pytest

from tests.engine.expansions import RAIDERS
from timebandits import CARDS, Card, Effects, Game, Kind, Rules, RulesError, load_rules
from timebandits.engine import PRESETS
from timebandits.engine.record import Participant, Record, read_record, write_record
from timebandits.engine.rules.data import rules_from_data, rules_to_data

PARENT = """
draw = 3
hand_limit = {2 = 6}
remove = ["Tank"]
add = [{name = "Grail", kind = "Treasure", value = 2}, {name = "Dragon", kind = "Foe"}]
change = [{card = "Randall", name = "Captain", copies = 2}]
"""


@pytest.fixture
def load(tmp_path):
    def load(text, **others):
        (tmp_path / "base").mkdir(exist_ok=True)
        for name, other in {"parent": PARENT, **others}.items():
            (tmp_path / "base" / f"{name}.toml").write_text(other, encoding="utf-8")
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return load_rules(tmp_path / "mine.toml")

    return load


def card(rules, name):
    return next(each for each in rules.cards if each.name == name)


def test_the_example_reads_as_it_is_written():
    assert (RAIDERS.name, RAIDERS.threats, RAIDERS.last_round) == ("Raiders", "anyone", True)
    assert RAIDERS.hand_limit == PRESETS["fair"].hand_limit
    assert [each.name for each in RAIDERS.cards[83:]] == [
        *["Crown Jewels"] * 2,
        *["Pansy", "Winston", "Robin Hood"],
    ]
    assert RAIDERS.cards[2] == Card(
        "Captain Randall", Kind.CHARACTER, Effects(steals=3), original="Randall"
    )


def test_a_change_keeps_what_it_does_not_set_and_its_place_in_a_seeded_deal():
    rules = Rules(change=[{"card": "fidgit", "name": "Fidget"}])
    assert card(rules, "Fidget").ability is CARDS[1].ability
    assert Game(2, 5, rules=rules).deck == [
        name.replace("Fidgit", "Fidget") for name in Game(2, 5).deck
    ]


def test_a_change_can_take_an_ability_away_or_make_another_kind():
    rules = Rules(change=[{"card": "Og", "ability": {}}, {"card": "Kevin", "kind": "Foe"}])
    assert (card(rules, "Og").ability, card(rules, "Kevin")[:3]) == (None, ("Kevin", "Foe", None))
    assert rules_from_data(rules_to_data(rules)) == rules


def test_games_with_the_same_rules_share_one_checking_of_them():
    record = Game(2, 1, rules=RAIDERS).to_record()
    assert Game.from_record(record).rules is Game.from_record(record).rules
    data = {"draw": 1}
    assert rules_from_data(data).draw == 1
    data["draw"] = True
    with pytest.raises(RulesError, match="draw"):
        rules_from_data(data)


def test_two_cards_can_swap_names():
    rules = Rules(change=[{"card": "Og", "name": "Kevin"}, {"card": "Kevin", "name": "Og"}])
    assert card(rules, "Og").original == "Kevin"
    assert rules_from_data(rules_to_data(rules)) == rules


def test_lists_accumulate_and_other_keys_replace(load):
    rules = load("""
        extends = "base/parent.toml"
        hand_limit = {3 = 7}
        remove = ["Wit"]
        add = [{name = "Imp", kind = "Foe"}]
        change = [{card = "Captain", ability = {steals = 3}}, {card = "Grail", value = 4}]
    """)
    assert (rules.name, rules.draw, rules.hand_limit) == ("mine", 3, {3: 7})
    assert rules.remove == ("Tank", "Wit")
    assert [(each.name, each.value) for each in rules.add] == [
        ("Grail", 4),
        ("Dragon", 1),
        ("Imp", 1),
    ]
    assert (card(rules, "Captain").copies, card(rules, "Captain").ability.steals) == (2, 3)


def test_a_file_can_remove_what_its_parent_added_or_changed(load):
    rules = load('extends = "base/parent.toml"\nremove = ["Dragon", "Captain", "Tank"]')
    assert (rules.remove, len(rules.add), rules.change) == (("Tank", "Randall"), 1, ())


def test_a_parent_is_found_beside_the_file_that_names_it(load):
    assert load("extends = 'base\\middle.toml'", middle='extends = "parent.toml"').draw == 3


def test_a_record_carries_its_rules_whole_with_no_path_and_no_picture():
    written = write_record(Record(Game(2, 1, rules=RAIDERS), (Participant("A"), Participant("B"))))
    assert b"crown" not in written and b"extends" not in written and len(written) < 6000
    rules = read_record(written).game.rules
    assert rules == RAIDERS and RAIDERS.pictures and not rules.pictures


def test_stored_rules_can_name_no_file(tmp_path):
    (tmp_path / "other.toml").write_text("draw = 3")
    with pytest.raises(RulesError, match="no preset called"):
        rules_from_data({"extends": str(tmp_path / "other.toml")})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "mine.toml"', "goes round in a circle"),
        ('extends = "base/loop.toml"', "goes round in a circle"),
        ('extends = "base/bad.toml"', r"bad\.toml: line 1: draw must be"),
        ('extends = "base/parent"', r"did you mean \S*parent\.toml"),
        ('extends = "gone.toml"', r"cannot read \S*gone\.toml"),
        ('extends = "base/"', "not a file"),
        ('extends = "fiar"', "did you mean 'fair'"),
        ("extends = 3", "extends must be a name in quotes"),
        ('change = [{name = "Boss"}]', "a change needs card"),
        ('change = [{card = "Randal", copies = 2}]', "did you mean 'Randall'"),
        ('remove = "Og"\nchange = [{card = "Og", copies = 2}]', "it has been removed"),
        ('change = [{card = "Og"}]', "the change to 'Og' sets nothing; give it any of name, kind"),
        ("zzz = 1", "last_round, crew, extends, cards$"),
        ('base = "legends"', "use extends"),
        ('change = [{card = "Og", name = "Wally"}]', "2 cards called 'Wally'"),
        ('change = [{card = "Og", value = 2}]', "not a Treasure"),
        ('change = [{card = "Fine Wine", copies = 0}]', "copies must be a whole number from 1"),
        ('change = [{card = "Og", copies = 29}]', "32 cards like Og; the limit is 31"),
        (f'change = [{{card = "Og", flavour = "{"x" * 61}"}}]', "longer than 60"),
        ('change = [{card = "Og", name = "Rob seat 2"}]', "would read as another move"),
        ('[[change]]\ncard = "Og"\ndraw = 1', r"or inside ability = \{ \}"),
        ('threats = "all"', "choose from left, anyone"),
        ('last_round = "yes"', "must be true or false"),
        ("teams = 2", "no rule called 'teams'; choose from name, deal, draw"),
        ("", "changes nothing"),
        ("# draw = 3\n", "changes nothing"),
        ("draw\u00a0= 3", "line 1 has a no-break space at column 5"),
        ("draw = 3\n\u200bdeal = 3", "line 2 has an invisible zero width space"),
        ("```toml\ndraw = 3\n```", "line 1 is a Markdown fence"),
        ("draw = 3\n```", "line 2 is a Markdown fence"),
        ("name = \u201cMine\u201d", "line 1 has a curly quote"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_fault_is_named(load, text, cause):
    with pytest.raises(RulesError, match=cause):
        load(text, loop='extends = "../mine.toml"', bad="draw = 0")
