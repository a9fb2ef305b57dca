// build/release.py writes the module that this describes.

export function loadPyodide(options: object): Promise<Python>;
export const lockFileContents: object;
