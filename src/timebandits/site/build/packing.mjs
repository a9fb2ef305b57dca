// Node.js runs this in a scratch folder that holds Pyodide, packing.py and the sources.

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
  pyodide.runPython("import runpy; runpy.run_path('/scratch/packing.py', run_name='__main__')");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
