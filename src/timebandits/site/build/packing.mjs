// node packing.mjs STATEMENTS, in a scratch folder that holds Pyodide and packing.py.

import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const env = {
  PYTHONOPTIMIZE: "2",
  PYTHONHASHSEED: "0",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONNODEBUGRANGES: "1", // a traceback keeps its lines, and loses only its columns
};
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/scratch", ".");
try {
  pyodide.runPython(readFileSync("packing.py", "utf8"));
  await pyodide.runPythonAsync(process.argv[2]);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
