// The judge's report, as queens judge --json gives it. Any text in it may come from the program.
import type { Square } from "../board";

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

export interface Report {
  verdict: string;
  failing_n: number | null;
  summary: string;
  problem?: string;
  whole?: true;
  fault?: Fault;
  errors: Diagnostic[];
  hint?: string;
  notes: string[];
  output: string;
  cases: Case[];
  growth?: Timing[];
}
