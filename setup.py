"""Compiles the hot modules with mypyc. Without a C compiler, the same source is installed."""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError

COMPILED = {
    "engine": "moves event hand board game_log deal view game",
    "engine/core": "packed dice abilities numbers packed_player table ranking packed_game",
    "engine/rules": "roles",
    "bots": "policy easy habits worth normal course playouts observation "
    "actions many_games decisions",
    "bots/neural": "clues inputs rollout",
}


def can_compile() -> bool:
    """Build a tiny extension. The real ones stand or fall together, so none can be optional."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
        build = probe.get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            probe.run_command("build_ext")
        except (BaseError, CCompilerError, OSError) as error:
            print(f"No working C compiler ({error}): installing uncompiled.", file=sys.stderr)
            return False
    return True


def extensions() -> list[Extension]:
    if os.environ.get("TIMEBANDITS_INTERPRETED") or not can_compile():
        return []
    from mypyc.build import mypycify

    paths = [
        f"src/timebandits/{package}/{module}.py"
        for package, modules in COMPILED.items()
        for module in modules.split()
    ]
    # Other modules may import libraries that are not installed while building.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    built = mypycify([*flags, *paths], group_name="timebandits.compiled", debug_level="0")
    if os.name == "posix":
        for extension in built:
            # Each step on a packed pile is small, but its bounds check makes it look too large.
            extension.extra_compile_args.append("-finline-limit=1000")
    return built


setup(ext_modules=extensions())
