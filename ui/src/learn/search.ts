// A place in the library's trace, and a window of steps around it.
//
// The page decides nothing about the search: it only replays steps, forward or backward.
// A new window is fetched well before an edge of this one is reached, so a step never
// waits. Of what lies outside the window, only the solutions passed are kept.
import { ask, Job } from "../api";
import type { Board, Square } from "../board";

export type Step =
  | ({ step: "place" | "backtrack"; given?: true } & Square)
  | ({ step: "reject"; reason: "blocked" | "excluded" } & Square)
  | ({ step: "reject"; reason: "attacked"; by: Square; line: string } & Square)
  | { step: "solution"; columns: number[] };

interface Position {
  columns: number[];
  next: number;
}

const tallyOf = { place: "placements", reject: "rejections", backtrack: "backtracks", solution: "solutions" } as const;
type Tally = Record<(typeof tallyOf)[Step["step"]], number>;

interface Window {
  at: Position;
  skipped: Tally;
  before: Step[];
  after: Step[];
}

export type Move = "forward" | "back" | "solution";

/** How many steps are kept ready on each side. */
export const margin = 1500;
const reach = 2 * margin;

export class Search {
  readonly tally: Tally = { placements: 0, rejections: 0, backtracks: 0, solutions: 0 };
  position: Position = { columns: [], next: 0 };
  /** The solutions up to here. */
  readonly solutions: number[][] = [];
  /** The library is running on to a solution that lies beyond the window. */
  leaping = false;

  private waiting: Move[] = []; // presses whose steps have not come yet
  private steps: Step[] = [];
  private first = 0; // the number of steps[0] in the whole search
  private length = Infinity; // of the whole search, once its end has been seen
  private readonly job: Job;

  constructor(
    readonly board: Board,
    private readonly onChange: () => void,
    onFailure: (message: string) => void,
  ) {
    this.job = new Job((message) => {
      this.stop();
      onFailure(message);
    });
  }

  get taken(): number {
    return Object.values(this.tally).reduce((sum, count) => sum + count);
  }

  get isOver(): boolean {
    return this.taken === this.length;
  }

  get isWaiting(): boolean {
    return this.waiting.length > 0 || this.steps.length === 0;
  }

  get last(): Step | undefined {
    return this.steps[this.taken - this.first - 1];
  }

  /** The steps that led here, as far back as the margin. */
  get recent(): Step[] {
    const end = this.taken - this.first;
    return this.steps.slice(Math.max(end - margin, 0), end);
  }

  /** Returns the step that it took, if one was ready. */
  forward(): Step | undefined {
    const step = this.leaping ? undefined : this.steps[this.taken - this.first];
    if (step) {
      const { columns } = this.position;
      if (step.step === "place") columns.push(step.column);
      if (step.step === "backtrack") columns.pop();
      if (step.step === "solution") this.solutions.push(step.columns);
      this.position.next = step.step === "place" ? 0 : step.step === "solution" ? 1 : step.column + 1;
      this.tally[tallyOf[step.step]]++;
    }
    this.keepAhead();
    return step;
  }

  /** Makes a move as soon as those before it are made, and its steps are here. */
  press(move: Move): void {
    this.waiting.push(move);
    this.carryOn();
  }

  carryOn(): void {
    while (this.waiting[0] && !this.leaping && this.make(this.waiting[0])) this.waiting.shift();
    this.keepAhead();
  }

  stop(): void {
    this.job.cancel();
    this.leaping = false;
    this.waiting = [];
  }

  /** Reports whether the move is made, or under way, or has nowhere to go. */
  private make(move: Move): boolean {
    if (move === "back") return this.taken === 0 || this.back();
    if (this.isOver) return true;
    if (move === "forward") return this.forward() !== undefined;
    if (this.steps.slice(this.taken - this.first).some(({ step }) => step === "solution")) {
      for (let step = this.forward(); step && step.step !== "solution";) step = this.forward();
    } else {
      this.fetch(true);
    }
    return true;
  }

  private back(): boolean {
    const step = this.last;
    if (!step) return false;
    const { columns } = this.position;
    if (step.step === "place") columns.pop();
    if (step.step === "backtrack") columns.push(step.column);
    if (step.step === "solution") this.solutions.pop();
    const rowWidth = columns.length === this.board.size ? 1 : this.board.size;
    this.position.next = step.step === "backtrack" ? rowWidth : step.step === "solution" ? 0 : step.column;
    this.tally[tallyOf[step.step]]--;
    return true;
  }

  private keepAhead(): void {
    const end = this.first + this.steps.length;
    const isShort =
      (this.first > 0 && this.taken - this.first < margin) || (end < this.length && end - this.taken < margin);
    if (isShort && !this.job.running) this.fetch(false);
  }

  private fetch(toSolution: boolean): void {
    const takenThen = this.taken;
    this.leaping = toSolution;
    this.job.start(async (signal) => {
      const question = { board: this.board, from: this.position, toSolution, before: reach, after: reach };
      const { at, skipped, before, after } = await ask<Window>("trace", question, signal);
      if (toSolution) {
        for (const kind of Object.values(tallyOf)) this.tally[kind] += skipped[kind];
        this.position = at;
        if (skipped.solutions > 0) this.solutions.push([...at.columns]);
        this.leaping = false;
      }
      const middle = toSolution ? this.taken : takenThen;
      this.steps = [...before, ...after];
      this.first = middle - before.length;
      if (after.length < reach) this.length = middle + after.length;
      this.job.cancel(); // it is done, and what follows may need another
      this.carryOn();
      this.onChange();
    });
  }
}
