"""The best settings of a sweep, as a rule file that needs no other."""

import os
from itertools import count
from pathlib import Path
from typing import Final

import tomli_w

from timebandits.balance.settings import described
from timebandits.engine import PRESETS, PUBLISHED, Rules
from timebandits.engine.rules.art import MIDDLE
from timebandits.errors import UserError
from timebandits.expansions.writing import entry_for, rule_file_data
from timebandits.files import check_output, explaining, read_start, shown, write_whole
from timebandits.lab.sweeps.grid import Sweep
from timebandits.pictures import LARGEST_PICTURE, media_type

_FIRST_LINE: Final = "# The best settings of a sweep"


def check_rule_file(path: Path) -> None:
    """Rules that someone wrote are never replaced."""
    check_output(path, ".toml")
    if path.is_file() and not _FIRST_LINE.encode().startswith(
        read_start(path, len(_FIRST_LINE) - 1)
    ):
        raise UserError(f"cannot write {shown(path)}: it exists, and no sweep wrote it")


def write_best(sweep: Sweep, path: str | os.PathLike[str]) -> None:
    if not sweep.best:
        raise UserError("without a goal, no settings are the best")
    rules, path = sweep.best.rules, Path(path)
    data = rule_file_data(rules)
    if preset := PRESETS.get(rules.name):  # whose name stands for other numbers than these
        data.pop("name", None)
        data = {"name": f"{preset.name}, tuned"} | data if preset.add else data
    for card in dict.fromkeys(map(str, rules.printed)):
        if art := _art(rules, card, path):
            entry, file = entry_for(card, data), rules.picture_files.get(card)
            entry["art"] = art
            if file and file.path and file.focus != MIDDLE:
                entry["focus"] = file.focus
    text = f"{_FIRST_LINE}: {described(sweep.best.settings) or 'as they were'}\n"
    write_whole(path, (text + tomli_w.dumps(data or {"extends": PUBLISHED.name})).encode())


def _art(rules: Rules, card: str, rule_file: Path) -> str | None:
    """The card's own picture file if the rule file may use it, or else a copy in one folder."""
    home = Path(os.path.realpath(rule_file.parent))
    if (file := rules.picture_files.get(card)) and file.path:
        source = Path(os.path.realpath(file.path))
        if source.is_relative_to(home):
            return source.relative_to(home).as_posix()
        name = source.name
        picture = read_start(source, LARGEST_PICTURE) if source.is_file() else None
    elif picture := rules.pictures.get(card):  # from a packed expansion, or given in Python
        name = f"picture.{media_type(picture)}"
    else:
        return None
    folder = home / f"{rule_file.stem}-pictures"
    copy = folder / name
    if picture:  # one that is missing stays so, for `print` to refuse
        others = (folder / f"{number}-{name}" for number in count(2))
        while copy.exists() and read_start(copy, LARGEST_PICTURE) != picture:
            copy = next(others)
        with explaining("write into", folder):
            folder.mkdir(exist_ok=True)
        write_whole(copy, picture)
    return copy.relative_to(home).as_posix()
