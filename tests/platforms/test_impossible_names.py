"""From Python 3.14, Path.exists and its kin answer False where they used to raise."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from timebandits import lab
from timebandits.cli import main

LONG = "x" * 300


@pytest.mark.parametrize(
    "line",
    [
        f"simulate --report {LONG}.html",
        f"simulate --dataset {LONG}.parquet",
        f"simulate --report file/{LONG}/report.html",
        "simulate --report file/report.html",
        f"sweep --vary draw=2,3 --report {LONG}.html",
        f"arena normal --save {LONG}",
        f"export --format csv -o {LONG}",
        f"site -o {LONG}",
    ],
    ids=lambda line: line.replace(LONG, "LONG"),
)
def test_an_impossible_name_is_refused_before_any_work(line, tmp_path, monkeypatch):
    for method, test in (("exists", "exists"), ("is_file", "isfile"), ("is_dir", "isdir")):
        monkeypatch.setattr(Path, method, lambda path, test=test: getattr(os.path, test)(path))
    for work in ("simulate", "sweep", "arena"):
        monkeypatch.setattr(lab, work, lambda *_, **__: pytest.fail("the work began"))
    monkeypatch.setattr("timebandits.cli.options.find_spec", lambda _: True)
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    result = CliRunner().invoke(main, line.split())
    assert result.stderr.startswith("Error: cannot write")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
