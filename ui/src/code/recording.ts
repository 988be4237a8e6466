// A recorded run of the learner's program: what a step looks like on the board, and how to say it.
import { emptyBoard, has, nameOf, type Square } from "../board";
import type { Tone } from "../dom";
import type { Scene } from "../picture";
import { listed, sentence } from "../words";
import type { Pair, Step, Watched } from "./report";

const squareOf = ([row, column]: Pair): Square => ({ row, column });

export class Recording {
  /** The steps at which the board differs from the step before. */
  readonly moves: number[];

  constructor(
    readonly source: string,
    readonly steps: Step[],
    readonly watched: Watched,
  ) {
    this.moves = [...steps.keys()].filter((at) => this.change(at).flat().length > 0);
  }

  scene(at: number): Scene {
    const [placed, lifted] = this.change(at);
    const board = { ...emptyBoard(this.watched.n ?? 0), queens: this.queens(at) };
    const wrong = this.watched.wrong_step;
    if (wrong?.step !== at || !wrong.square) return { board, framed: [...placed, ...lifted], ghost: lifted[0] };
    const square = squareOf(wrong.square);
    if (wrong.kind === "never-tried") return { board, framed: [square], ghost: square };
    const attacks: [Square, Square][] = wrong.by ? [[squareOf(wrong.by), square]] : [];
    return { board, attacks, ringed: attacks[0] ?? [square] };
  }

  /** A tone, a heading and the rest. The heading is empty if the step did nothing to the board. */
  narrate(at: number): [Tone, string, string] {
    const { wrong_step: wrong, cut } = this.watched;
    if (wrong?.step === at) return ["bad", "The first wrong step.", sentence(wrong.message)];
    if (at === this.steps.length - 1)
      return cut ? ["plain", "Cut short.", "The run goes on, but the recording ends here."] : ["plain", "The end.", ""];
    const [placed, lifted] = this.change(at);
    const deeds = Object.entries({ lifted, placed })
      .filter(([, squares]) => squares.length > 0)
      .map(([deed, squares]) => `${deed} ${listed(squares.map(nameOf))}`);
    const move = deeds.length > 0 ? sentence(deeds.join("; ")) : "";
    return this.isSolved(at) ? ["good", "A solution.", move] : ["plain", "", move];
  }

  isSolved(at: number): boolean {
    const queens = this.queens(at);
    const lines = queens.flatMap(({ row, column }) => [
      `-${row}`,
      `|${column}`,
      `/${row + column}`,
      `\\${row - column}`,
    ]);
    return queens.length === this.watched.n && new Set(lines).size === lines.length;
  }

  /** The variables that have a new value since this call's last step. */
  changed(at: number): string[] {
    const step = this.steps[at];
    const before = this.steps.findLast(({ depth }, index) => index < at && depth <= (step?.depth ?? 0));
    if (!step || before?.depth !== step.depth || before.returns) return [];
    const old = new Map(before.variables.map(({ name, value }) => [name, value]));
    return step.variables.filter(({ name, value }) => old.get(name) !== value).map(({ name }) => name);
  }

  private queens(at: number): Square[] {
    return this.steps[at]?.queens.map(squareOf) ?? [];
  }

  private change(at: number): [placed: Square[], lifted: Square[]] {
    const [before, now] = [this.queens(at - 1), this.queens(at)];
    return [now.filter((square) => !has(before, square)), before.filter((square) => !has(now, square))];
  }
}
