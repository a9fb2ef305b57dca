"""The site with the tests' own code added, as tests/web/seeded_server.py adds it to the server."""

import json
from functools import partial
from pathlib import Path

from tests import chance
from tests.site.static_host import StaticHost
from timebandits.match.match import Options

_HERE = Path(__file__).parent
_SEEDING = (_HERE / "seeding.js").read_text("utf-8")
_EAVESDROPPING = (_HERE / "eavesdropping.js").read_text("utf-8")


def _seeded(patience, script):
    return f"{script}const CHANCE = {chance.for_a_host()}, PATIENCE = {patience};\n{_SEEDING}"


def _overheard(script):
    assert "openSocket(" in script
    return script.replace("openSocket(", "overheard(openSocket)(") + _EAVESDROPPING


class SeededHost(StaticHost):
    coached = True  # without, the thinkers never start, and a long game is far quicker
    patience = Options().patience

    def served(self):
        edits = {
            "js/workers/python.js": partial(_seeded, self.patience),
            "js/board/socket.js": _overheard,
        }
        if not self.coached:
            edits["js/workers/thinker.js"] = lambda _: ""
        edited = {
            path: edit(data.decode()).encode()
            for ending, edit in edits.items()
            for path, data in self.files.items()
            if path.endswith(ending)
        }
        assert len(edited) == len(edits)
        # The service worker checks each file's size against its first line.
        sizes = json.dumps({path: len(data) for path, data in edited.items()})
        resize = f"\nObject.assign(RELEASE.files, {sizes});\n".encode()
        worker = self.files["service-worker.js"].replace(b"\n", resize, 1)
        return self.files | edited | {"service-worker.js": worker}
