/** The token budget of a context. Tokens are estimated, as everywhere, at four characters each. */
export const CONTEXT_TOKENS = { least: 200, usual: 4000, most: 100_000 } as const;

/** A part of a file, as an answer quotes it. */
export interface Excerpt {
  path: string;
  /** Pages, in a PDF. */
  start_line: number;
  end_line: number;
  title: string;
  text: string;
  /** `source` is those very lines. A `description` is made from them, and `extracted` text was taken out of them. */
  form: 'source' | 'description' | 'extracted' | 'pdf';
  /** The whole chunk's lines, when `text` is only a part of it. */
  cut_from?: [start: number, end: number] | undefined;
  /** The file's SubKind, unless that is `Other`. */
  sub_kind?: string | undefined;
  /** The title of the match that names this interface or model. */
  linked_from?: string | undefined;
  unsaved?: boolean | undefined;
  /** Present on a teammate's code. */
  team?: { connection: string; repository: string } | undefined;
}

export interface Context {
  task: string;
  max_tokens: number;
  /** The size of `text`. */
  tokens: number;
  /** By file, the best file first, and then by line. No two share a line. */
  excerpts: Excerpt[];
  /** Whether there were more matches than the budget has room for. */
  cut: boolean;
  notices: string[];
  /** All of the above, as a model should be given it. */
  text: string;
}
