// Play: place queens and blocks, and see what the library makes of the position.
import { go, here, linkTo, type Place, type View } from "../address";
import { ask, Job } from "../api";
import { type Board, emptyBoard, isEmpty, isSame, nameOf, type Piece, type Square, toggled, withPiece } from "../board";
import { sizeChooser } from "../controls";
import { type Child, enable, fill, find, html, isInField, onPress, say } from "../dom";
import { Grid } from "../grid";
import { counted, listed, sentence } from "../words";
import { Paste } from "./paste";

interface Inspection {
  attacked: Square[];
  conflicts: { squares: Square[]; message: string }[];
  solved: boolean;
}

interface Outlook {
  possible: boolean;
  count?: string;
}

interface Advice {
  place?: Square;
  remove: Square[];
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
  private readonly past: Board[] = [];
  private readonly future: Board[] = [];
  private board = here().board;
  private inspection = unseen;
  private hinted: Advice | undefined;

  constructor() {
    onPress(find("undo"), () => this.travel(this.past, this.future));
    onPress(find("redo"), () => this.travel(this.future, this.past));
    onPress(find("clear"), () => go({ board: emptyBoard(this.board.size) }));
    onPress(find("hint"), () => this.hint());
    this.showsAttacks.addEventListener("change", () => this.draw());
    addEventListener("keydown", (event) => {
      if (
        here().view !== "play" ||
        isInField(event) ||
        !(event.ctrlKey || event.metaKey) ||
        event.key.toLowerCase() !== "z"
      )
        return;
      event.preventDefault();
      find(event.shiftKey ? "redo" : "undo").click();
    });
  }

  show({ board }: Place): void {
    if (!isSame(board, this.board)) {
      this.past.push(this.board);
      this.future.length = 0;
    }
    // The old dots stay for the moment that the new ones take, so that they do not flicker.
    this.inspection = { ...unseen, attacked: this.inspection.attacked };
    this.board = board;
    this.hinted = undefined;
    this.hinting.cancel();
    say(this.advice, "plain");
    this.paste.reset();
    this.showSize(board);
    enable(find("undo"), this.past.length > 0);
    enable(find("redo"), this.future.length > 0);
    enable(find("clear"), !isEmpty(board));
    find("watch-from-here").setAttribute("href", linkTo({ view: "learn" }));
    find("see-completions").setAttribute("href", linkTo({ view: "solutions", classes: false }));
    this.draw();
    this.look();
  }

  hide(): void {
    for (const job of [this.looking, this.hinting]) job.cancel();
    this.paste.reset();
  }

  private edit(square: Square, piece?: Piece): void {
    const tool = find("tool-block", HTMLInputElement).checked ? "block" : "queen";
    go({ board: toggled(this.board, square, piece ?? tool) });
  }

  private travel(from: Board[], to: Board[]): void {
    const board = from.pop();
    if (!board) return;
    to.push(this.board);
    this.board = board;
    go({ board });
  }

  private look(): void {
    const { board } = this;
    this.looking.start(async (signal) => {
      const { conflicts, solved } = (this.inspection = await ask<Inspection>("inspect", board, signal));
      this.draw();
      find("standing").textContent = `${board.queens.length} of ${counted(board.size, "queen")}`;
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
    // Most counts are back before anyone could read a word about waiting.
    const waiting = setTimeout(() => {
      if (!signal.aborted) say(this.outlook, "plain", "Counting the completions…");
    }, 150);
    const { possible, count } = await ask<Outlook>("completions", board, signal).finally(() => clearTimeout(waiting));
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
    const { board } = this;
    say(this.advice, "plain", "Thinking…");
    this.hinting.start(async (signal) => {
      const { place, remove } = (this.hinted = await ask<Advice>("hint", board, signal));
      const offer = (label: string, next: Board): Child =>
        onPress(html("button", { class: "link" }, label), () => {
          find("hint").focus();
          go({ board: next });
        });
      if (place) {
        say(
          this.advice,
          "plain",
          `A queen on ${nameOf(place)} leads to a solution. `,
          offer("Place it", withPiece(board, place, "queen")),
        );
      } else if (remove.length > 0) {
        const without = remove.reduce((rest, square) => withPiece(rest, square, "empty"), board);
        const [noun, pronoun] = remove.length === 1 ? ["queen", "it"] : ["queens", "them"];
        say(
          this.advice,
          "plain",
          `Without the ${noun} on ${listed(remove.map(nameOf))} the board can be completed. `,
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
      board: this.board,
      attacked: this.showsAttacks.checked && !solved ? attacked : [],
      attacks: conflicts.flatMap(({ squares: [a, b] }): [Square, Square][] => (a && b ? [[a, b]] : [])),
      ringed: conflicts.flatMap(({ squares }) => squares),
      ghost: this.hinted?.place,
      framed: this.hinted?.place ? [this.hinted.place] : this.hinted?.remove,
    });
    find("play-board").classList.toggle("solved", solved);
  }
}
