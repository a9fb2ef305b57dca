"""Runs a script in the Python that the site ships, under Node.js, and gives what it prints.

python -m tests.site.in_node SCRIPT
"""

import lzma
import subprocess
import sys
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from timebandits.site.build import compiler, runtime
from timebandits.site.build.cache import unzipped, write_tree

_MAIN = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ env: { PYTHONOPTIMIZE: "2" } });
pyodide.mountNodeFS("/scratch", ".");
pyodide.runPython("import sys; sys.path.append('/scratch/lib')");
await pyodide.runPythonAsync(readFileSync("script.py", "utf8")).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
process.exit(0);
"""


def in_node(script):
    archives = runtime.archives(compiler.engine().files)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_tree(folder, runtime.pyodide_files(*runtime.PYODIDE_FILES, "pyodide-lock.json"))
        write_tree(folder, {"python_stdlib.zip": zlib.decompress(archives.pop("stdlib.zlib"))})
        for name, data in archives.items():
            whole = lzma.decompress(data) if name.endswith(".xz") else data
            write_tree(folder / "lib", unzipped(whole))
        write_tree(folder, {"main.mjs": _MAIN.encode(), "script.py": script.encode()})
        done = subprocess.run(["node", "main.mjs"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


if __name__ == "__main__":
    print(in_node(Path(sys.argv[1]).read_text("utf-8")), end="")
