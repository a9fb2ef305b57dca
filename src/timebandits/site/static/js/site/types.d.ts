/** Calls a function on the other side of a worker's line. */
type Call = (name: string, ...values: unknown[]) => Promise<Python>;

// biome-ignore lint/suspicious/noExplicitAny: whatever comes from Python has Python's types
type Python = any;

/** A game as it is stored. browser/store.py has the whole of it. */
interface Row {
  code: string;
  summary: unknown;
  revision: string;
  follows: string;
}

type Trouble = "" | "full" | "blocked";
