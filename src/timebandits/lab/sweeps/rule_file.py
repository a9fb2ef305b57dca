"""The best settings of a sweep, as a rule file that needs no other."""

import os
from hashlib import sha256
from pathlib import Path
from typing import Final

import tomli_w

from timebandits.engine import PUBLISHED
from timebandits.engine.rules.data import rules_to_data
from timebandits.errors import UserError
from timebandits.files import check_output, read_start, shown, write_whole
from timebandits.lab.sweeps.grid import Sweep
from timebandits.lab.sweeps.settings import described
from timebandits.pictures import media_type

_MARK: Final = "# The best settings of a sweep"


def check_rule_file(path: Path) -> None:
    """Rules that someone wrote are never replaced."""
    check_output(path, ".toml")
    if path.is_file() and not _MARK.encode().startswith(read_start(path, len(_MARK) - 1)):
        raise UserError(f"cannot write {shown(path)}: it exists, and no sweep wrote it")


def write_best(sweep: Sweep, path: str | os.PathLike[str]) -> None:
    if not sweep.best:
        raise UserError("without a goal, no settings are the best")
    published = rules_to_data(PUBLISHED)
    data = {
        key: value
        for key, value in rules_to_data(sweep.best.rules).items()
        if value != published[key]
    }
    data.pop("name", None)  # it takes the file's, and so differs from the rules that were varied
    for card in (*data.get("add", ()), *data.get("change", ())):
        if picture := sweep.best.rules.pictures.get(card["name"]):
            card["art"] = _saved(picture, Path(path))
    text = f"{_MARK}: {described(sweep.best.settings) or 'as they were'}\n"
    write_whole(Path(path), (text + tomli_w.dumps(data or {"extends": PUBLISHED.name})).encode())


def _saved(picture: bytes, rule_file: Path) -> str:
    """Beside the rule file, under a name that no other picture has."""
    kind = media_type(picture).removesuffix("+xml")
    path = rule_file.with_name(f"art-{sha256(picture).hexdigest()[:12]}.{kind}")
    write_whole(path, picture)
    return path.name
