"""Joining a page's modules into one script."""

import re
from collections import Counter
from importlib.resources import files

import pytest

from timebandits.web.scripts import joined

DECLARED = re.compile(r"^(?:export )?(?:async )?(?:function|class|const|let) ([\w$]+)", re.M)


def test_each_module_comes_once_and_after_those_that_it_imports(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "page.js").write_text('import "./parts/b.js";\nimport { a } from "./a.js";\nPAGE')
    (tmp_path / "parts/b.js").write_text('import {\n  a,\n  $,\n} from "../a.js";\nB')
    (tmp_path / "a.js").write_text('import "./parts/b.js";\nA')
    assert joined(tmp_path / "page.js").split() == ["A", "B", "PAGE"]


@pytest.mark.parametrize("page", ["front.js", "table.js"])
def test_a_pages_modules_can_share_one_scope(page):
    script = joined(files("timebandits.web") / "static/js" / page)
    assert not re.findall(r"^import\b.*", script, re.M)
    names = Counter(DECLARED.findall(script))
    assert "toast" in names
    assert [name for name, times in names.items() if times > 1] == []
