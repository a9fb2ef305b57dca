/** build/release.py writes this: each file's size, and the copy that stands for each page. */
declare const RELEASE: { files: Record<string, number>; pages: Record<string, string> };
