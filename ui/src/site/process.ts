// A worker that stands in for a process: it is given a program, and tells what that does.

export interface Program {
  folder: string;
  main: string; // the file to run, which is the judge's harness
  files: Record<string, string>;
  env: Record<string, string>;
}

/** Printed text, a file that has been written, or the end. */
export type News = { text: string; file?: string } | { status: number };

/** After so many prints in a row they are sent in batches, so that an endless loop cannot flood the judge. */
const promptPrints = 1000;
const batch = 16_384;

// The program may declare any global name anew.
const post: (news: News) => void = postMessage.bind(globalThis);

export class Process {
  private held = "";
  private prints = 0;
  private isOver = false;

  /** The harness's messages begin with the mark. Files that they speak of are collected first. */
  constructor(
    private readonly mark: string,
    private readonly collect?: () => void,
  ) {}

  print(text: string): void {
    this.held += text;
    if (text.includes(this.mark)) {
      this.prints = 0;
      this.collect?.();
    }
    if (this.prints++ < promptPrints || this.held.length > batch) this.flush();
  }

  save(file: string, text: string): void {
    if (!this.isOver) post({ file, text });
  }

  /** A worker cannot end itself on the spot, so from here on it is only silent. */
  exit(status: number): void {
    this.flush();
    if (!this.isOver) post({ status });
    this.isOver = true;
  }

  private flush(): void {
    if (!this.isOver) post({ text: this.held });
    this.held = "";
  }
}

export function onProgram(run: (program: Program) => unknown): void {
  addEventListener("message", ({ data }: MessageEvent<Program>) => void run(data), { once: true });
}
