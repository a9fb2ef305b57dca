"""Rules as a rule file, and as one file that holds their pictures too."""

import io
import re
import zlib
from collections.abc import Mapping
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import tomli_w

from timebandits.engine import PUBLISHED, Rules, RulesError
from timebandits.engine.rules.data import rules_to_data
from timebandits.engine.rules.presets import LEGENDS
from timebandits.expansions.folders import LARGEST_EXPANSION
from timebandits.expansions.reading import LARGEST_RULE_FILE
from timebandits.pictures import media_type


def rule_file_data(rules: Rules, base: Rules = PUBLISHED) -> dict[str, Any]:
    """What differs from `base`, whose added cards must be the first of these rules'."""
    data, usual = rules_to_data(rules), rules_to_data(base)
    data["add"], usual["add"] = data["add"][len(base.add) :], []
    return {key: value for key, value in data.items() if value != usual.get(key)}


def rule_file_text(rules: Rules, art: Mapping[str, str] = {}) -> str:
    """`art` has the path of each card's picture."""
    extends = rules.add[: len(LEGENDS.add)] == LEGENDS.add
    data: dict[str, Any] = {"name": rules.name} | ({"extends": LEGENDS.name} if extends else {})
    data |= rule_file_data(rules, LEGENDS if extends else PUBLISHED)
    for name, path in art.items():
        entry_for(name, data)["art"] = path
    return tomli_w.dumps(data)


def entry_for(card: str, data: dict[str, Any]) -> dict[str, Any]:
    """Where a rule file's data speaks of this card. If it does not yet, it is given a `change`."""
    entries = {entry.get("name"): entry for key in ("add", "change") for entry in data.get(key, ())}
    if card not in entries:
        data.setdefault("change", []).append(entries.setdefault(card, {"card": card}))
    found: dict[str, Any] = entries[card]
    return found


def picture_paths(rules: Rules) -> dict[str, str]:
    """By card. A path follows from its picture, so writing there replaces no other."""
    return {
        card: f"pictures/{file_stem(card)}-{zlib.crc32(picture):08x}.{media_type(picture)}"
        for card, picture in rules.pictures.items()
    }


def file_stem(name: str) -> str:
    """Such as any disk takes."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:40] or "expansion"


def write_expansion(rules: Rules) -> bytes:
    """The same bytes for the same rules and pictures."""
    paths, packed = picture_paths(rules), io.BytesIO()
    text = rule_file_text(rules, paths).encode()
    if len(text) > LARGEST_RULE_FILE:
        raise RulesError("these rules are too long for a rule file (the limit is 64 KiB)")
    files = {path: rules.pictures[card] for card, path in paths.items()}
    with ZipFile(packed, "w") as archive:
        archive.writestr(_member("rules.toml"), text, ZIP_DEFLATED)
        for path in sorted(files):
            archive.writestr(_member(path), files[path])
    if packed.tell() > LARGEST_EXPANSION:
        raise RulesError("the pictures are too large for one file (the limit is 32 MiB)")
    return packed.getvalue()


def _member(path: str) -> ZipInfo:
    member = ZipInfo(path)  # with no date
    member.create_system, member.external_attr = 3, 0o100644 << 16  # a plain file, as on Unix
    return member
