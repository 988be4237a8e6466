// A worker that stands in for a process: it is given a program, and tells what that does.

export interface Program {
  folder: string;
  files: Record<string, string>;
  argv: [string, ...string[]]; // the judge's harness, and its arguments
  env: Record<string, string>;
  input: string;
}

export type News =
  | { kind: "start" }
  | { kind: "print"; text: string; descriptor: number }
  | { kind: "file"; text: string; path: string }
  | { kind: "lack"; text: string } // it has asked for something that a browser does not have
  | { kind: "exit"; status: number; isReusable: boolean };

/** After so many prints in a row they are sent in batches, so that an endless loop cannot flood the judge. */
const promptPrints = 1000;
const batch = 16_384;
/** Nothing holds a worker back while its prints wait to be read, so well past the judge's limit they are dropped. */
const mostPrinted = 20 << 20;

// The program may declare any global name anew.
const post: (news: News) => void = postMessage.bind(globalThis);

export class Process {
  hasLacked = false;
  private held = "";
  private descriptor = 1;
  private prints = 0;
  private printed = 0;
  private status: number | undefined;

  /** The harness's messages begin with the mark. Files that they speak of are collected first. */
  constructor(
    private readonly mark: string,
    private readonly collect?: () => void,
  ) {
    post({ kind: "start" });
  }

  print(text: string, descriptor: number): void {
    if (this.status !== undefined || (this.printed += text.length) > mostPrinted) return;
    if (descriptor !== this.descriptor) this.flush();
    this.descriptor = descriptor;
    this.held += text;
    if (text.includes(this.mark)) {
      this.prints = this.printed = 0;
      this.collect?.();
    }
    if (this.prints++ < promptPrints || this.held.length > batch) this.flush();
  }

  lack(text: string): void {
    if (!this.hasLacked && this.status === undefined) post({ kind: "lack", text });
    this.hasLacked = true;
  }

  save(path: string, text: string): void {
    post({ kind: "file", path, text });
  }

  /** A worker cannot end on the spot, so from here on it is only silent. The first status stands. */
  leave(status: number): void {
    this.flush();
    this.status ??= status;
  }

  exit(status: number, isReusable = false): void {
    this.leave(status);
    post({ kind: "exit", status: this.status ?? status, isReusable });
  }

  private flush(): void {
    if (this.held) post({ kind: "print", text: this.held, descriptor: this.descriptor });
    this.held = "";
  }
}
