// Play: place queens and blocks, and see what the library makes of the position.
import type { Place } from "../address";
import { ask, ifSlow, Job } from "../api";
import {
  type Board,
  cluesOf,
  emptyBoard,
  type Inspection,
  isEmpty,
  isSame,
  nameOf,
  pieceOn,
  type Piece,
  type Square,
  toggled,
  withPiece,
} from "../board";
import { sizeChooser } from "../controls";
import { type Child, enable, fill, find, html, onPress, say } from "../dom";
import { Grid } from "../grid";
import { go, linkTo, now, redo, undo, type View } from "../navigation";
import { busy } from "../waiting";
import { counted, listed, sentence } from "../words";
import { Paste } from "./paste";
import { Explanation, type Reason } from "./reason";

interface Outlook {
  possible: boolean;
  count?: string;
  why?: Reason;
}

interface Advice {
  place?: Square;
  remove: Square[];
  unblock?: Square[];
  maybeFewer?: true;
}

const unseen: Inspection = { attacked: [], conflicts: [], solved: false };
const conflictsListed = 4;

/** A phrase such as "the 2 queens on (0,0) and (1,2)", unless there are none. */
function named(squares: Square[], piece: string): string[] {
  const which = squares.length === 1 ? piece : counted(squares.length, piece);
  const inOrder = [...squares].sort((a, b) => a.row - b.row || a.column - b.column);
  return squares.length > 0 ? [`the ${which} on ${listed(inOrder.map((square) => `(${nameOf(square)})`))}`] : [];
}

export class Play implements View {
  private readonly grid = new Grid(find("play-board"), (square, piece) => this.edit(square, piece));
  private readonly showSize = sizeChooser(find("play-size"));
  private readonly showsAttacks = find("show-attacks", HTMLInputElement);
  private readonly paste = new Paste();
  private readonly outlook = find("outlook");
  private readonly advice = find("advice");
  private readonly looking = new Job((message) => say(this.outlook, "bad", message));
  private readonly hinting = new Job((message) => say(this.advice, "bad", message));
  private readonly dealing = new Job((message) => say(find("puzzle-status"), "bad", message));
  private readonly why = new Explanation(find("why"), () => this.showCase());
  private inspection = unseen;
  private hinted: Advice | undefined;

  constructor() {
    onPress(find("undo"), undo);
    onPress(find("redo"), redo);
    onPress(find("clear"), () => this.clear());
    onPress(find("new-puzzle"), () => this.deal());
    onPress(find("hint"), () => this.hint());
    this.showsAttacks.addEventListener("change", () => this.draw());
  }

  show({ board }: Place): void {
    // The old dots stay for the moment that the new ones take, so that they do not flicker.
    this.inspection = { ...unseen, attacked: this.inspection.attacked };
    say(this.outlook, "plain", "");
    fill(find("conflicts"));
    this.why.show(undefined);
    this.dealing.cancel();
    say(
      find("puzzle-status"),
      "plain",
      ...(board.clues ? ["The puzzle's clues are fixed. Its address is the way to share it."] : []),
    );
    find("standing").textContent = `${board.queens.length} of ${counted(board.size, "queen")}`;
    this.hinted = undefined;
    this.hinting.cancel();
    say(this.advice, "plain");
    this.paste.reset();
    this.showSize(board);
    enable(find("undo"), now.previous !== undefined);
    enable(find("redo"), now.next !== undefined);
    enable(find("hint"), true);
    enable(find("clear"), !isEmpty(board));
    find("watch-from-here").setAttribute("href", linkTo({ view: "learn" }));
    find("see-completions").setAttribute("href", linkTo({ view: "solutions", classes: false }));
    this.draw();
    this.look();
  }

  hide(): void {
    for (const job of [this.looking, this.hinting, this.dealing]) job.cancel();
    this.paste.reset();
  }

  private edit(square: Square, piece?: Piece): void {
    const tool = find("tool-block", HTMLInputElement).checked ? "block" : "queen";
    const { board } = now.place;
    if (pieceOn(cluesOf(board), square) === "empty") go({ board: toggled(board, square, piece ?? tool) });
    else say(this.advice, "plain", "That is one of the puzzle's clues, so it stays.");
  }

  /** A puzzle is first cleared to its clues. */
  private clear(): void {
    const { board } = now.place;
    go({ board: isSame(board, cluesOf(board)) ? emptyBoard(board.size) : cluesOf(board) });
  }

  private deal(): void {
    const blocks = find("puzzle-kind", HTMLSelectElement).value === "blocks";
    const question = { size: now.place.board.size, blocks, seed: Math.floor(Math.random() * 2 ** 32) };
    say(find("puzzle-status"), "plain", busy("Dealing…"));
    this.dealing.start(async (signal) => {
      go({ board: await ask<Board>("puzzle", question, signal) });
      find("play-board").scrollIntoView({ block: "nearest" });
    });
  }

  private look(): void {
    const { board } = now.place;
    this.looking.start(async (signal) => {
      this.inspection = await ifSlow(ask<Inspection>("inspect", board, signal), signal, () => {
        say(this.outlook, "plain", busy("Looking at the board…"));
        this.inspection = unseen;
        this.draw();
      });
      const { conflicts, solved } = this.inspection;
      this.draw();
      enable(find("hint"), !solved);
      const lines = conflicts.slice(0, conflictsListed).map(({ message }) => sentence(message));
      if (conflicts.length > lines.length) lines.push(`And ${conflicts.length - lines.length} more.`);
      fill(find("conflicts"), ...lines.map((line) => html("li", {}, line)));
      if (solved) say(this.outlook, "good", html("strong", {}, "Solved."), " No queen attacks another.");
      else if (conflicts.length > 0)
        say(
          this.outlook,
          "bad",
          html("strong", {}, `${counted(conflicts.length, "conflict")}.`),
          " No completion remains.",
        );
      else await this.countCompletions(board, signal);
    });
  }

  private async countCompletions(board: Board, signal: AbortSignal): Promise<void> {
    const { possible, count, why } = await ifSlow(ask<Outlook>("completions", board, signal), signal, () =>
      say(this.outlook, "plain", busy("Counting the completions…")),
    );
    this.why.show(why);
    this.draw();
    const strong = (text: string) => html("strong", {}, text);
    if (count === "0" && board.queens.length === 0)
      say(this.outlook, "bad", strong("No solution."), " This board cannot be filled at all.");
    else if (count === "0")
      say(this.outlook, "bad", strong("A dead end."), " No queens clash, but no completion remains.");
    else if (count)
      say(this.outlook, "plain", strong(counted(count, "completion")), count === "1" ? " remains." : " remain.");
    else if (possible)
      say(this.outlook, "plain", strong("It can be completed."), " Counting the ways takes more than a moment.");
    else say(this.outlook, "plain", strong("Not known."), " A short search found neither a completion nor a dead end.");
  }

  /** The dots are then those of the case, so that its line is seen to be full. */
  private showCase(): void {
    const { board } = now.place;
    const supposed = { ...board, queens: [...board.queens, ...(this.why.marks.supposed ?? [])] };
    this.hinted = undefined;
    this.draw();
    this.looking.start(async (signal) => {
      const { attacked } = await ask<Inspection>("inspect", supposed, signal);
      this.inspection = { ...this.inspection, attacked };
      this.draw();
    });
  }

  private hint(): void {
    const { board } = now.place;
    say(this.advice, "plain", busy("Thinking…"));
    this.hinting.start(async (signal) => {
      this.hinted = await ask<Advice>("hint", board, signal);
      const { place, remove, unblock = [], maybeFewer } = this.hinted;
      const pieces = [...unblock, ...remove];
      const offer = (label: string, next: Board): Child =>
        onPress(html("button", { class: "link" }, label), () => {
          find("hint").focus();
          go({ board: next });
        });
      if (place) {
        say(
          this.advice,
          "plain",
          `A queen on (${nameOf(place)}) leads to a solution. `,
          offer("Place it", withPiece(board, place, "queen")),
        );
      } else if (pieces.length > 0) {
        const without = pieces.reduce((rest, square) => withPiece(rest, square, "empty"), board);
        const names = listed([...named(unblock, "block"), ...named(remove, "queen")]);
        say(
          this.advice,
          "plain",
          `Without ${names} the board can be completed. ${maybeFewer ? "Fewer may do. " : ""}`,
          offer(`Take ${pieces.length === 1 ? "it" : "them"} off`, without),
        );
      } else if (board.clues) {
        say(this.advice, "plain", "This puzzle's own clues leave no solution.");
      } else {
        say(this.advice, "plain", "This board has no solution, wherever the queens stand.");
      }
      this.draw();
    });
  }

  private draw(): void {
    const { attacked, conflicts, solved } = this.inspection;
    const { hinted } = this;
    this.grid.draw({
      board: now.place.board,
      attacked: this.showsAttacks.checked && !solved ? attacked : [],
      attacks: conflicts.flatMap(({ squares: [a, b] }): [Square, Square][] => (a && b ? [[a, b]] : [])),
      ringed: conflicts.flatMap(({ squares }) => squares),
      ...this.why.marks,
      ...(hinted && {
        ghost: hinted.place,
        framed: hinted.place ? [hinted.place] : [...hinted.remove, ...(hinted.unblock ?? [])],
      }),
    });
    find("play-board").classList.toggle("solved", solved);
  }
}
