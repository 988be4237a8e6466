// What the two ways of asking a question have in common.

/** A reply is any number of lines of progress, and then one with an answer or an error. */
export interface Line {
  progress?: unknown;
  answer?: unknown;
  error?: string;
}

/** Takes a question in JSON to whatever answers it, and returns the last line of the reply. */
export type Carrier = (
  route: string,
  question: string,
  signal: AbortSignal,
  onProgress: (progress: unknown) => void,
) => Promise<Line>;
