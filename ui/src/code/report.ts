// The judge's report, as queens judge --json gives it. Any text in it may come from the program.
import type { Square } from "../board";

/** What the judge is asked to run. */
export interface Program {
  language: string;
  problem: string;
  source: string;
  cases: number[]; // besides the usual ones
  input: string;
}

export interface Place {
  line?: number;
  source?: string;
}

export interface Diagnostic extends Place {
  message: string;
  callers?: Place[];
}

export interface Case {
  n: number;
  verdict: string;
  input?: string[];
  message?: string;
  expected?: string;
  count?: string;
  returned?: string;
  boards?: string[][];
  prints: string;
  seconds: number;
}

export interface Fault {
  kind: string;
  message: string;
  board?: string[];
  number?: number;
  attack?: { from: Square; to: Square };
}

export interface Timing {
  n: number;
  seconds: number;
  factor?: number;
  ladder: Partial<Record<string, number>>;
}

export interface Repair {
  line: number;
  before: string;
  after: string;
  slip: string;
}

export type Pair = [row: number, column: number];

/** The moment before a line runs, or at which a call returns from it. */
export interface Step {
  line: number;
  queens: Pair[];
  function: string;
  depth: number;
  returns?: true;
  variables: { name: string; value: string }[];
}

export interface Watched {
  n?: number;
  summary: string;
  variable?: string; // the one that holds the queens
  cut?: true;
  wrong_step?: { step: number; kind: string; square?: Pair; by?: Pair; message: string };
}

export interface Report {
  verdict: string;
  failing_n: number | null;
  summary: string;
  problem?: string;
  whole?: true;
  fault?: Fault;
  errors: Diagnostic[];
  cause?: string;
  hint?: string;
  notes: string[];
  output: string;
  cases: Case[];
  growth?: Timing[];
  repair?: Repair;
  no_repair?: string;
  trace?: Step[];
  watch?: Watched;
}
