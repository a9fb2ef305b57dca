import shutil
import subprocess
import sys
from pathlib import Path

import pytest

WORKFLOWS = Path(__file__).parents[2] / ".github" / "workflows"


def lint(text):
    actionlint = shutil.which("actionlint", path=Path(sys.executable).parent) or "actionlint"
    return subprocess.run([actionlint, "-"], input=text, capture_output=True)


@pytest.mark.parametrize("name", ["pages.yml", "systems.yml"])
def test_actionlint_passes_a_workflow_and_would_not_a_wrong_one(name):
    workflow = (WORKFLOWS / name).read_bytes()
    assert lint(workflow).returncode == 0, lint(workflow).stdout
    assert b"runs-at" in lint(workflow.replace(b"runs-on", b"runs-at")).stdout
