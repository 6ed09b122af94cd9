// What the page asks of its worker, and what comes back.

export interface Input {
  name: string;
  content: string | Blob;
}

export interface PaneInputs {
  /** Changes with the inputs, so that an unchanged pane is not read again. */
  version: number;
  inputs: Input[];
}

/** The HTML is the core's, which escapes all that came from the input. */
export interface Answer {
  verdict: string;
  cards: string;
  hasRecords: boolean;
  choices: { index: number; name: string }[];
}

export interface Lines {
  first: number;
  total: number;
  text: string[];
  /** A digit for each line: an index into `markNames`. */
  marks: string;
}

export const markNames = ["none", "in-report", "read", "repaired", "dropped"] as const;

/** As the library's OutputFormat numbers them. */
export const formats = { json: 1, csv: 3, markdown: 4, text: 5 } as const;
export type Format = keyof typeof formats;

export interface Jobs {
  /** Null if a later reading has taken its place. */
  read: (panes: PaneInputs[]) => Promise<Answer | null>;
  /** HTML for a machine of the latest answer. */
  everyFact: (machine: number) => string;
  /** The HTML of a usual answer. */
  sample: () => string;
  lines: (pane: number, input: number, first: number, count: number) => Lines;
  compare: (a: number, b: number) => string;
  write: (format: Format) => Blob;
}

export type Request = {
  [Job in keyof Jobs]: { id: number; job: Job; arguments: Parameters<Jobs[Job]> };
}[keyof Jobs];

export type Reply = { id: number; result: unknown } | { id: number; error: string } | { progress: number };
