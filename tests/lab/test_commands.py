import base64
import csv
import io
import json
import re
import sys
from xml.etree import ElementTree

import pytest

from timebandits.lab import simulate

HOSTILE = """
name = '=HYPERLINK("x") [red]$^$:smile:'
add = [
    { name = "@<img src=x onerror=alert(1)>[/b] 時間", kind = "Character", ability = "Og" },
    { name = '$\\frac$', kind = "Treasure", value = 3 },
    { name = "時", kind = "Treasure", value = 4 },
    { name = "Crown", kind = "Treasure", value = 2, copies = 3 },
]
remove = ["Og", "Wally", "Vermin", "Horseflesh"]
deal = { 4 = [4, 4, 5, 5] }
"""


@pytest.fixture(autouse=True)
def hostile(folder):
    (folder / "hostile.toml").write_text(HOSTILE, encoding="utf-8")


def test_json_gives_games_decisions_seconds_and_wins_by_place(command):
    result = command("simulate --players 4 --games 200 --bots random --seed 1 --jobs 1 --json")
    printed = json.loads(result.stdout)
    (expected,) = simulate(players=4, games=200, bots="random", seed=1).results
    assert (result.exit_code, result.stderr) == (0, "")
    assert (printed["games"], printed["wins"]) == (200, expected.wins)
    assert printed["decisions"] == expected.decisions
    assert printed["seconds"] > 0
    assert printed["rule_sets"][0]["figures"]["wins.1st"] == expected.figures["wins.1st"]._asdict()


@pytest.mark.parametrize("line", ["simulate", "arena easy"])
@pytest.mark.parametrize("players", ["--players 2 --players 3", "--players 2,3,2"])
def test_each_number_of_players_is_reported_on(command, line, players):
    line = f"{line} {players} --games 36 --jobs 1"
    two, three = json.loads(command(f"{line} --json").stdout)
    assert (two["players"], three["players"], two["seed"]) == (2, 3, three["seed"])
    rows = csv.DictReader(io.StringIO(command(f"{line} --csv").stdout))
    assert {row["players"] for row in rows} == {"2", "3"}
    assert re.findall(r"games of (\d) players", command(line).stdout) == ["2", "3"]


def test_bots_are_seated_by_place(command):
    printed = json.loads(command("simulate --bots random,normal --games 60 --seed 1 --json").stdout)
    assert printed["bots"] == ["random", "normal"]
    assert printed["wins"][0] < printed["wins"][1]


@pytest.mark.parametrize(
    "line",
    [
        "simulate --games 40 --rules hostile.toml",
        "simulate --games 1 --rules hostile.toml --players 6",
        "simulate --games 40 --rules published --rules hostile.toml --rules published",
        "sweep --games 40 --rules hostile.toml --rules fair --vary draw=2,3 --vary deal.4.1st=3,4",
        "arena easy random --players 6 --games 6 --rules hostile.toml",
    ],
)
def test_tables_fit_80_columns_and_names_stay_text(command, monkeypatch, line):
    monkeypatch.setenv("COLUMNS", "200")
    table = command(f"{line} --seed 77 --jobs 1").stdout
    assert max(map(len, table.splitlines())) <= 80
    assert "seed 77" in " ".join(table.split())
    assert "[red]" in table
    assert "😄" not in table


def test_the_table_shows_each_figure_with_its_interval(command):
    table = command("simulate --games 100 --seed 1 --jobs 1").stdout
    value, low, high = simulate(games=100, seed=1).results[0].figures["decided.height"]
    assert re.search(rf"Height +{value:.1%} +{100 * low:.1f} to {100 * high:.1f}", table)


@pytest.mark.parametrize(
    "line",
    [
        "simulate --rules published --rules hostile.toml",
        "sweep --rules published --rules hostile.toml",
        "arena easy --rules hostile.toml",
    ],
)
def test_csv_has_even_rows_and_no_formula(command, line):
    header, *rows = csv.reader(io.StringIO(command(f"{line} --games 60 --jobs 1 --csv").stdout))
    cells = {cell for row in rows for cell in row}
    assert {len(row) for row in rows} == {len(header)}
    assert """'=HYPERLINK("x") [red]$^$:smile:""" in cells
    assert not [cell for cell in cells if re.match(r"[=+@]|-\D", cell)]


@pytest.mark.slow
@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("options", ["--games 1", "--games 40 --rules published"])
def test_the_report_is_one_page_with_plots_in_which_names_stay_text(command, folder, options):
    command(f"simulate {options} --rules hostile.toml --jobs 1 --report lab.html")
    page = (folder / "lab.html").read_text(encoding="utf-8")
    plots = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', page)
    assert len(plots) == page.count("<img") == 7
    assert all(ElementTree.fromstring(base64.b64decode(svg)).tag.endswith("svg") for svg in plots)
    assert "@&lt;img src=x onerror=alert(1)&gt;[/b] 時間 (Character): Your hand limit is 1" in page
    assert "Crown (Treasure, 2 points, 3 copies)" in page
    assert "Deal: 4, 4, 5, 5 for 4 players" in page
    assert not re.search(r'href=|<script|url\((?!data:)|src="(?!data:)', page)


def test_where_treasures_have_values_it_is_points_that_decide(command):
    def decided_by(rules):
        printed = command(f"simulate --rules {rules} --games 10 --jobs 1").stdout
        return re.search(r"Decided by\s+(\w+)", printed)[1]

    assert (decided_by("published"), decided_by("hostile.toml")) == ("Treasures", "Points")


# A run of this many games would not end within the test: the refusal has to come first.
ENDLESS = "simulate --games 1000000000"


def test_without_matplotlib_the_report_says_what_to_install(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "run pip install matplotlib" in command(f"{ENDLESS} --report lab.html").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{ENDLESS} --report nowhere/lab.html", "cannot write nowhere"),
        (f"{ENDLESS} --report .", "cannot write .: Is a directory"),
        (f"{ENDLESS} --report {'x' * 300}", "cannot write xxx"),
        (f"{ENDLESS} --report hostile.toml/lab.html", "cannot write hostile.toml"),
        (f"{ENDLESS} --report hostile.toml", "only a file ending in .html is replaced"),
        ("simulate --players 7", "2 to 6 players, not 7"),
        (f"{ENDLESS} --players 2,7", "2 to 6 players, not 7"),
        ("simulate --players two", "give whole numbers"),
        ("simulate --cluster bogus://127.0.0.1:1", "cannot use the cluster bogus://"),
        ("arena easy --rules fair --rules quick", "takes one --rules"),
        ("simulate --players 3 --bots easy,normal", "one for each of the 3 places, not 2"),
        ("simulate --bots ,", "name at least one bot"),
        ("simulate --bots clever", "no bot level 'clever'"),
        ("simulate --games 0", "games must be from 1 to 1,000,000,000, not 0"),
        ("simulate --jobs 0", "jobs must be from 1 to"),
        ("simulate --rules absent.toml", "cannot read absent.toml"),
        ("simulate" + " --rules published" * 9, "rule sets must be from 1 to 8"),
        ("simulate --json --csv", "not both"),
        ("arena hard --think-ms 5 --search 5", "not both"),
        ("arena hard --think-ms nan", "must be a number, 0 or more"),
        ("arena hard --search -1", "must be a number, 0 or more"),
        ("arena hard@fast", "a budget is like hard@5ms"),
        ("arena easy@5ms", "easy does not search"),
        ("arena easy --players 1", "2 to 6 players, not 1"),
        ("arena" + " easy" * 9, "bots must be from 1 to 8"),
    ],
)
def test_bad_input_is_refused_with_its_cause(command, line, cause):
    result = command(line)
    assert result.exit_code != 0
    assert cause in result.stderr.splitlines()[-1]
