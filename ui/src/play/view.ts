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
  type Line,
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
import { counted, listed, sentence } from "../words";
import { Paste } from "./paste";

interface Outlook {
  possible: boolean;
  count?: string;
  why?: { message: string; need: Line[]; hold: Line[] };
}

interface Advice {
  place?: Square;
  remove: Square[];
  maybeFewer?: true;
}

const unseen: Inspection = { attacked: [], conflicts: [], solved: false };
const conflictsListed = 4;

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
  private why: Outlook["why"];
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
    this.why = undefined;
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
    say(find("puzzle-status"), "plain", "Dealing…");
    this.dealing.start(async (signal) => {
      go({ board: await ask<Board>("puzzle", question, signal) });
      find("play-board").scrollIntoView({ block: "nearest" });
    });
  }

  private look(): void {
    const { board } = now.place;
    this.looking.start(async (signal) => {
      this.inspection = await ifSlow(ask<Inspection>("inspect", board, signal), signal, () => {
        say(this.outlook, "plain", "Looking at the board…");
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
      say(this.outlook, "plain", "Counting the completions…"),
    );
    if ((this.why = why)) {
      fill(find("conflicts"), html("li", {}, sentence(why.message)));
      this.draw();
    }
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

  private hint(): void {
    const { board } = now.place;
    say(this.advice, "plain", "Thinking…");
    this.hinting.start(async (signal) => {
      const { place, remove, maybeFewer } = (this.hinted = await ask<Advice>("hint", board, signal));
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
      } else if (remove.length > 0) {
        const without = remove.reduce((rest, square) => withPiece(rest, square, "empty"), board);
        const names = listed(remove.map((square) => `(${nameOf(square)})`));
        const [which, pronoun] = remove.length === 1 ? ["the queen", "it"] : [`the ${remove.length} queens`, "them"];
        say(
          this.advice,
          "plain",
          `Without ${which} on ${names} the board can be completed. ${maybeFewer ? "Fewer may do. " : ""}`,
          offer(`Take ${pronoun} off`, without),
        );
      } else {
        say(this.advice, "plain", "This board has no solution, wherever the queens stand.");
      }
      this.draw();
    });
  }

  private draw(): void {
    const { attacked, conflicts, solved } = this.inspection;
    this.grid.draw({
      board: now.place.board,
      attacked: this.showsAttacks.checked && !solved ? attacked : [],
      attacks: conflicts.flatMap(({ squares: [a, b] }): [Square, Square][] => (a && b ? [[a, b]] : [])),
      ringed: conflicts.flatMap(({ squares }) => squares),
      need: this.why?.need,
      hold: this.why?.hold,
      ghost: this.hinted?.place,
      framed: this.hinted?.place ? [this.hinted.place] : this.hinted?.remove,
    });
    find("play-board").classList.toggle("solved", solved);
  }
}
