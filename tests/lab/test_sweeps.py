import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.engine.expansions import RAIDERS
from tests.engine.names import HEBREW
from timebandits import Card, Kind, Rules, load_rules
from timebandits.balance.settings import read_axes, real_key, with_settings
from timebandits.engine import PRESETS, PUBLISHED, Effects
from timebandits.lab import Estimate, Interrupted, simulate, sweep
from timebandits.lab.page import write_report
from timebandits.lab.sweeps.goals import Aim, Goal, Mark
from timebandits.lab.sweeps.heat_maps import heat_maps
from timebandits.lab.sweeps.rule_file import write_best

GRID = "sweep --vary draw=2,3,4 --vary hand_limit=5,6,7 --games 60 --seed 1 --jobs 1"


def varied(rules, *typed):
    return with_settings(rules, {real_key(key, rules): it for key, (it,) in read_axes(typed)})


def test_each_cell_is_what_simulate_finds_on_the_same_deals(command):
    cells = json.loads(command(f"{GRID} --players 2,4 --json").stdout)["cells"]
    assert [(*cell["settings"].values(), cell["players"]) for cell in cells] == [
        (draw, limit, players) for draw in (2, 3, 4) for limit in (5, 6, 7) for players in (2, 4)
    ]
    for cell in cells:
        alone = simulate(Rules(**cell["settings"]), players=cell["players"], games=60, seed=1)
        assert {key: it for key, it in cell["figures"].items() if "cards." not in key} == {
            key: it._asdict() for key, it in alone.results[0].figures.items()
        }


def test_the_csv_has_a_row_for_each_figure_of_each_cell(command):
    rows = csv.DictReader(io.StringIO(command(f"{GRID} --csv").stdout))
    turns = {
        (r["draw"], r["hand_limit"]): r["value"] for r in rows if r["figure"] == "length.turns"
    }
    (alone,) = simulate(Rules(draw=4, hand_limit=6), games=60, seed=1).results
    assert len(turns) == 9
    assert float(turns["4", "6"]) == alone.figures["length.turns"].value


def test_values_may_be_lists_or_ranges_and_a_key_given_twice_has_them_all():
    swept = sweep(read_axes(["Hand Limit = 7, 3..4,", "hand_limit=4-5"]), games=1)
    assert swept.axes == {"hand_limit": [7, 3, 4, 5]}


def test_several_rule_sets_are_one_more_thing_to_vary():
    cells = sweep({"draw": [3]}, rules=["fair", "quick"], games=1).cells
    assert [cell.settings for cell in cells] == [
        {"rules": it, "draw": 3} for it in ("fair", "quick")
    ]
    assert cells[1].rules == replace(PRESETS["quick"], draw=3)


@pytest.mark.parametrize(
    ("typed", "three", "four"),
    [
        (["deal.4=6"], (4, 4, 4), (6, 6, 6, 6)),
        (["deal.2nd=6"], (4, 6, 4), (4, 6, 4, 4)),
        (["deal.4th.4=6", "deal=3"], (3, 3, 3), (3, 3, 3, 6)),
    ],
)
def test_a_number_varies_for_one_table_size_or_one_place(typed, three, four):
    rules = varied(PUBLISHED, *typed)
    assert (rules.hand_sizes(3), rules.hand_sizes(4)) == (three, four)


def test_a_cards_price_value_and_copies_vary():
    typed = ("robin hood.price=1", "Pansy.ability.draw=1", "Winston.copies=0", "last_round=False")
    rules = varied(RAIDERS, *typed, "Crown Jewels.value=3", "Crown Jewels.copies=4")
    cards = {card.name: card for card in rules.cards}
    assert cards["Robin Hood"].ability == Effects(pay=1, rob=1)
    assert cards["Pansy"].ability == Effects(when="recruited", draw=1)
    assert [card.value for card in rules.cards if card.name == "Crown Jewels"] == [3] * 4
    assert ("Winston" in cards, rules.last_round) == (False, False)


def test_a_published_price_stays_the_published_rule_unless_the_ability_is_shared():
    assert varied(PUBLISHED, "Fidgit.pay=1") == replace(PUBLISHED, fidgit_price=1)
    rules = varied(Rules(add=[Card("Twin", Kind.CHARACTER, "Fidgit")]), "Twin.pay=1")
    assert (rules.fidgit_price, rules.add[0].ability) == (2, Effects(pay=1, draw=1))


def test_the_best_rule_file_keeps_the_name_and_the_pictures_in_one_folder(command, folder):
    source = Path(__file__).parents[2] / "examples/raiders/raiders.toml"
    options = ["--vary", "Robin Hood.pay=1,2", "--goal", "turns<99", "--games", "30", "--jobs", "1"]
    # The second sweep finds the pictures within its reach, and copies none.
    for rules, output in ((source, "best.toml"), (source, "best.toml"), ("best.toml", "next.toml")):
        command(["sweep", "--rules", str(rules), *options, "-o", output])
        best = load_rules(folder / output)
        assert (best.name, best.pictures) == ("Raiders", RAIDERS.pictures)
        assert best.change == RAIDERS.change
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))
    assert files == ["best-pictures/crown.png", "best.toml", "next.toml"]


def test_the_best_rule_file_keeps_a_picture_on_a_card_that_is_otherwise_as_published(folder):
    rules = Rules(pictures={"Kevin": RAIDERS.pictures["Crown Jewels"]})
    write_best(sweep({"draw": [3]}, rules=rules, goals="turns<99", show="idle", games=1), "b.toml")
    assert list(load_rules("b.toml").pictures) == ["Kevin"]


def test_the_best_rule_file_still_names_a_picture_that_is_missing(command, folder):
    (folder / "ours.toml").write_text('add = { name = "Rex", kind = "Foe", art = "rex.png" }')
    command("sweep --rules ours.toml --vary draw=2,3 --games 30 --jobs 1 --goal turns<99 -o b.toml")
    assert "rex.png is missing" in load_rules(folder / "b.toml").picture_files["Rex"].fault


@pytest.mark.parametrize(
    ("goals", "best_first"),
    [
        (["turns<=25"], [4, 3, 2]),  # the most room to spare
        (["length.turns = 21"], [3, 4, 2]),
        (["turns<=25", "turns>=18"], [3, 4, 2]),
        (["turns@4>=21", "turns@2<=24"], [3, 4, 2]),  # each breaks one bound: the least missed
    ],
)
def test_goals_rank_the_settings(goals, best_first):
    swept = sweep({"draw": [2, 3, 4]}, players=[2, 4], goals=goals, games=100, seed=1)
    ranks = {(cell.rank, cell.settings["draw"]) for cell in swept.cells}
    assert sorted(ranks) == list(enumerate(best_first, 1))


def test_the_best_is_checked_on_fresh_deals_and_written_as_a_rule_file(command, folder):
    line = f"{GRID} --rules fair --goal turns=21 --goal wins.1st<=90% --json -o best.toml"
    best = json.loads(command(line).stdout)["best"]
    rules = load_rules(folder / "best.toml")
    assert rules == replace(PRESETS["fair"], name="best", **best["settings"])
    assert (rules.draw, best["fresh_seed"]) == (3, 2)
    (fresh,) = simulate(rules, games=60, seed=2).results
    assert best["cells"][0]["figures"]["wins.1st"] == fresh.figures["wins.1st"]._asdict()
    assert best["verdicts"][1]["verdict"] == "met"
    assert command(line).exit_code == 0  # a sweep's own file is replaced


def test_a_rule_file_is_written_even_if_the_published_rules_win(command, folder):
    command("sweep --vary draw=2,3 --games 30 --jobs 1 --goal turns>=25 -o best.toml")
    assert load_rules(folder / "best.toml") == Rules("best")


@pytest.mark.parametrize(
    ("figure", "at_most", "near"),
    [
        ((18, 17, 19), Mark.MET, Mark.MISSED),
        ((19.5, 18.5, 20.5), Mark.CLOSE, Mark.MET),
        ((22, 21, 23), Mark.MISSED, Mark.MISSED),
        ((1, None, None), Mark.CLOSE, Mark.CLOSE),
    ],
)
def test_a_verdict_needs_the_whole_interval(figure, at_most, near):
    verdicts = [
        Goal("turns", aim, 20).verdict(Estimate(*figure)) for aim in (Aim.AT_MOST, Aim.NEAR)
    ]
    assert verdicts == [at_most, near]


def test_a_heat_map_runs_from_red_to_green_and_marks_the_best():
    swept = sweep({"hand_limit": [5, 6], "draw": [2, 3, 4]}, goals="turns<=25", games=50, seed=1)
    (heat_map,) = heat_maps(swept, "length.turns")
    assert [values for values, _ in heat_map.rows] == [[5], [6]]
    squares = [square for _, row in heat_map.rows for square in row]
    assert [square.figure for square in squares] == [c.figures["length.turns"] for c in swept.cells]
    assert [square.within for square in squares] == [False, True, True] * 2
    assert [square.colour for square in squares if square.is_best] == ["#7fc4b4"]
    assert max(squares, key=lambda square: square.figure.value).colour == "#e8917e"


@pytest.mark.parametrize("options", ["--vary draw=2,3 --goal turns<25", "--players 2,3 --games 1"])
def test_the_report_has_a_heat_map_of_each_figure_and_names_stay_text(command, folder, options):
    (folder / "odd.toml").write_text('name = "<img src=x>"')
    command(f"sweep --games 30 --rules odd.toml --rules fair {options} --jobs 1 --report a.html")
    page = (folder / "a.html").read_text(encoding="utf-8")
    assert {"length.turns", "worth.Kevin"} < set(re.findall("<code>(.*?)</code>", page))
    assert "&lt;img src=x&gt;" in page
    assert not re.search(r"<img|href=|<script|url\((?!data:)", page)


def test_the_report_speaks_of_points_if_any_cell_has_them_and_sets_hebrew_apart(tmp_path):
    rules = [Rules(HEBREW, add=[Card("Crown", Kind.TREASURE, value=2)]), PUBLISHED]
    write_report(sweep({}, rules=rules, games=1, seed=1), tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Decided by points" in page
    assert page.count(HEBREW) == page.count(f"\u2068{HEBREW}\u2069") > 0


@pytest.mark.parametrize("in_fresh_deals", [False, True])
def test_an_interrupted_sweep_is_a_shorter_one_with_nothing_confirmed(in_fresh_deals):
    finished = []

    def interrupt(done, wanted):
        if bool(finished) == in_fresh_deals:
            raise KeyboardInterrupt
        finished.extend([done] * (done == wanted))

    with pytest.raises(Interrupted) as caught:
        sweep({"draw": [2, 3]}, goals="turns<25", games=300, seed=2, progress=interrupt)
    swept = caught.value.finished
    assert (swept.games == 300, swept.confirmed) == (in_fresh_deals, [])
    assert swept.cells == sweep({"draw": [2, 3]}, goals="turns<25", games=swept.games, seed=2).cells


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "say what to vary"),
        ("--vary draw", "as in draw=2,3,4, not 'draw'"),
        ("--vary drew=2", "did you mean 'draw'"),
        ("--vary draw=2,0", "with draw = 0: draw must be a whole number from 1"),
        ("--vary draw=2.5", "draw must be a whole number"),
        ("--vary draw.4=2", "draw is one value"),
        ("--vary Kevn.copies=2", "did you mean 'Kevin'"),
        ("--vary Kevin.size=2", "choose from copies, value"),
        ("--vary Kevin.value=1,2", "with Kevin.value = 2: 'Kevin': it is not a Treasure"),
        ("--vary deal.2.3rd=2", "is no place at a table"),
        ("--vary deal=4,25", "with deal = 25: dealing 100 cards to 4 players"),
        ("--vary draw=1..30 --vary deal=0..30 --vary turns_missed=0..30", "from 1 to 2,000"),
        ("--vary draw=2 --goal turns", 'a goal is like "length.turns<=32"'),
        ("--vary draw=2 --goal length.tunrs<3", "did you mean 'length.turns'"),
        ("--vary draw=2 --goal wins.1st<25", "write 20% or 0.2"),
        ("--vary draw=2 --goal turns<25%", "is a count"),
        ("--vary draw=2 --goal turns@3<25", "whom this sweep leaves out"),
        ("--players 2,4 --goal wins.4th@2<25%", "2 players have no wins.4th"),
        ("--vary draw=2 --show joy", "begins with wins, length"),
        ("--vary draw=2 -o best.toml", "without a --goal"),
        ("--vary draw=2 --goal turns<9 -o mine.toml", "no sweep wrote it"),
        ("--vary draw=2 --report mine.toml", "only a file ending in .html"),
    ],
)
def test_bad_input_is_refused_before_any_game(command, folder, options, cause):
    (folder / "mine.toml").write_text("draw = 3")
    result = command(f"sweep --games 1000000000 {options}")
    assert result.exit_code != 0
    assert cause in result.stderr.splitlines()[-1]


WEAK_KEVIN = Rules("weak", change=[{"card": "Kevin", "ability": {"when": "recruited", "draw": 1}}])


def test_a_card_keeps_its_figure_when_its_ability_changes():
    report = simulate(["published", WEAK_KEVIN], games=4000, seed=1)
    assert [each.key for each in report.measures if "Kevin" in each.key] == [
        "worth.Kevin",
        "uses.Kevin",
    ]
    change = report.results[1].changes["worth.Kevin"]
    assert change.beyond_noise and change.estimate.value < 0


@pytest.mark.parametrize(
    ("rules", "vary", "card"),
    [(WEAK_KEVIN, "Kevin.draw", "Kevin"), (PUBLISHED, "Fine Wine.value", "Fine Wine")],
)
def test_a_goal_follows_a_card_even_where_it_plays_like_another(rules, vary, card):
    swept = sweep({vary: [4, 3, 1]}, rules=rules, goals=f"worth.{card}<=0", games=4000, seed=1)
    assert [cell.rank for cell in swept.cells] == [3, 2, 1]
    assert all(cell.judged(swept.goals) for cell in swept.cells + swept.confirmed)


def test_a_goal_follows_a_card_that_parts_from_those_it_shared_a_figure_with():
    swept = sweep({"Og.hand_limit": [1, 4]}, goals="worth.Og>=0", games=200, seed=1)
    parted = swept.cells[1]
    alone = simulate(parted.rules, games=200, seed=1).results[0].figures
    assert parted.figures["worth.Og"] == alone["worth.Og"] != alone["worth.Wally"]


def test_a_goal_can_be_for_every_card_at_once(command):
    goals = ["worth.*<=25%", "worth>=-20%", "uses.*>=0.01"]
    swept = sweep({"Kevin.draw": [12, 3], "Strutter.pay": [30, 2]}, goals=goals, games=2000, seed=1)
    assert swept.best.settings == {"Kevin.draw": 3, "Strutter.pay": 2}
    figures = swept.cells[0].figures
    assert figures["cards.strongest"].value == figures["worth.Kevin"].value
    assert figures["cards.strongest"].low < figures["worth.Kevin"].low
    assert figures["cards.least_used"].value == 0
    said = command('sweep --vary Kevin.draw=12 --goal "worth.*<=20%" --games 2000 --jobs 1')
    assert "cards.strongest (Kevin)" in said.stdout


def test_taking_a_card_out_does_not_meet_its_goal(command):
    said = command('sweep --vary Kevin.copies=0,1 --goal "worth.Kevin<=1%" --games 200 --seed 1')
    words = " ".join(said.stdout.split())
    assert "Best: Kevin.copies = 1" in words and "In 1 of 2 combinations, Kevin is not in" in words


def test_a_setting_that_changes_nothing_is_named():
    vary = {"deal.5": [3, 4], "draw": [2, 3]}
    assert sweep(vary, players=4, games=50, seed=1).idle_axes == ["deal.5"]
    assert sweep(vary, players=[4, 5], games=50, seed=1).idle_axes == []
