"""Packed piles are for the engine and whatever searches. The rest ask a View by name.

import-linter keeps `engine.core` out of these packages; this shuts the View's two doors to it.
"""

import ast
from pathlib import Path

import pytest

import timebandits

BY_NAME = ["text", "match", "protocol", "server", "terminal", "coach/reasons"]


@pytest.mark.parametrize("package", BY_NAME)
def test_it_reads_no_packed_pile(package):
    files = list(Path(timebandits.__file__).parent.joinpath(package).rglob("*.py"))
    reads = [
        f"{file.name}:{node.lineno}"
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("table", "packed_hand")
    ]
    assert files and not reads
