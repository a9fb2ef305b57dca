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
      : new Response(files["stdlib.zlib"].stream().pipeThrough(new DecompressionStream("deflate")));
  const python = await loadPyodide({
    lockFileContents,
    env: { PYTHONOPTIMIZE: "2" },
    stderr: console.error,
  });
  for (const name in files) if (name.endsWith(".xz")) await unpack(python, files[name]);
  return python;
}

/** @param {Python} python @param {Blob} archive */
async function unpack(python, archive) {
  const packed = python.toPy(new Uint8Array(await archive.arrayBuffer()));
  const zip = python.pyimport("lzma").decompress(packed);
  python.unpackArchive(zip.toJs(), "zip");
  for (const copy of [packed, zip]) copy.destroy();
}
