"""Check the page's scripts and styles: format, lint and types. Needs `npm ci` first.

python scripts/check_page.py          report what is wrong
python scripts/check_page.py --fix    format the files too

The types of the protocol, and of each element with an id, are written afresh for every check.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, get_args

from msgspec.json import schema_components

from timebandits.protocol.commands import Body, PageCommand
from timebandits.protocol.messages import Message
from timebandits.protocol.replies import Reply
from timebandits.site.build.pages import PAGES, own_templates
from timebandits.site.workshop.screen import DraftScreen, Findings, Paper, PricesTried
from timebandits.web.page import html

ROOT = Path(__file__).resolve().parent.parent
GENERATED = ROOT / "build" / "page.d.ts"


def typescript(schema: dict[str, Any]) -> str:
    match schema:
        case {"$ref": name}:
            return str(name)
        case {"anyOf": choices}:
            return f"({' | '.join(map(typescript, choices))})"
        case {"enum": values}:
            return f"({' | '.join(map(json.dumps, values))})"
        case {"items": item}:
            return f"{typescript(item)}[]"
        case {"properties": fields, "required": required}:
            lines = (
                f"  {name}{'' if name in required else '?'}: {typescript(field)};\n"
                for name, field in fields.items()
            )
            return f"{{\n{''.join(lines)}}}"
        case {"additionalProperties": value}:
            return f"Record<string, {typescript(value)}>"
    return str(schema["type"]).replace("integer", "number")


def protocol_types() -> list[str]:
    structs = (PageCommand, Message, *get_args(Body), *get_args(Reply))
    (commands, messages, *_), named = schema_components(structs, ref_template="{name}")
    named |= {"PageCommand": commands, "Message": messages}
    _, shown = schema_components((DraftScreen, Findings, Paper, PricesTried), ref_template="{name}")
    named |= {name: it | {"required": it["properties"]} for name, it in shown.items()}  # all sent
    return [f"type {name} = {typescript(schema)};" for name, schema in named.items()]


def element_types() -> list[str]:
    own = own_templates() | {"js/workshop.js": "// Its imports are of no interest here."}
    pages = "".join(html(page, "", "", own=own) for page in PAGES.values())
    tags = {name: tag for tag, name in re.findall(r'<(\w+) id="([\w-]+)"', pages)}
    lines = (f'  "{name}": ElementFor<"{tag}">;' for name, tag in tags.items())
    return ["interface ElementsById {", *lines, "}"]


def run(tool: str, *options: str) -> int:
    program = shutil.which(tool, path=ROOT / "node_modules" / ".bin")
    return subprocess.call([program or sys.exit("Run `npm ci` first."), *options], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--fix"]):
        sys.exit(__doc__)
    GENERATED.parent.mkdir(exist_ok=True)
    GENERATED.write_text("\n".join([*protocol_types(), *element_types(), ""]), "utf-8")
    fix = ["--write"] if arguments else []
    style = run("biome", "check", "--error-on-warnings", *fix)
    return max(style, run("tsc"), run("tsc", "-p", "tsconfig.service-worker.json"))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
