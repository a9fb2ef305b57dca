// Starting Pyodide from files that the page has fetched.

import { loadPyodide, lockFileContents } from "./pyodide.js";

/** @param {Record<string, Blob>} files */
export async function startPython(files) {
  const wasm = await files["pyodide.asm.wasm"].arrayBuffer();
  // Pyodide would only log that a browser lacks a feature, and wait for ever.
  if (!WebAssembly.validate(wasm)) throw new WebAssembly.CompileError();
  // It fetches these two by address. A worker has no other use for the network.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "content-type": "application/wasm" } })
      : new Response(files["stdlib.zip"]);
  const python = await loadPyodide({
    lockFileContents,
    env: { PYTHONOPTIMIZE: "2" },
    stderr: console.error,
  });
  for (const name of ["game.zip", "thinking.zip"])
    if (files[name]) python.unpackArchive(await files[name].arrayBuffer(), "zip");
  return python;
}
