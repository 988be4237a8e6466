// Learn: a board that runs the search, with its code, its counters and its tree.
import type { Place } from "../address";
import { type Board, isSame, type Piece, pieceOn, type Square, toggled } from "../board";
import { Constraints, sizeChooser } from "../controls";
import { enable, find, html, onPress, say } from "../dom";
import { Grid } from "../grid";
import { go, now, type View } from "../navigation";
import { describe } from "../picture";
import { Player, pressByKey, showPlaying } from "../player";
import { busy } from "../waiting";
import { grouped } from "../words";
import { Chart } from "./chart";
import { Search } from "./search";
import { narrate, sceneOf } from "./story";
import { drawTree } from "./tree";

const nextPiece: Record<Piece, Piece> = { empty: "queen", queen: "block", block: "empty" };

export class Learn implements View {
  private readonly grid = new Grid(find("learn-board"), (square, piece) => this.edit(square, piece));
  private readonly showSize = sizeChooser(find("learn-size"));
  private readonly constraints = new Constraints(find("learn-constraints"));
  private readonly chart = new Chart();
  private readonly narration = find("narration");
  private readonly player = new Player(
    find("speed", HTMLInputElement),
    () => this.advance(),
    () => this.draw(),
  );
  private readonly pausesAtSolutions = find("pause-at-solutions", HTMLInputElement);
  private readonly buttons = {
    restart: onPress(find("restart"), () => this.act(() => this.begin(this.search.board))),
    back: onPress(find("step-back"), () => this.act(() => this.search.press("back"))),
    play: onPress(find("play-pause"), () => this.togglePlay()),
    step: onPress(find("step"), () => this.act(() => this.search.press("forward"))),
    solution: onPress(find("next-solution"), () => this.act(() => this.search.press("solution"))),
    setUp: onPress(find("set-up"), () => this.toggleEditing()),
  };
  private search = this.newSearch(now.place.board);
  private editing = false;

  constructor() {
    addEventListener("keydown", (event) => this.onKey(event));
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(find("learn-board"));
    addEventListener("resize", () => this.draw());
  }

  show({ board }: Place): void {
    if (!isSame(board, this.search.board)) {
      this.player.pause();
      this.begin(board);
    }
    this.showSize(board);
    this.constraints.show(board);
    this.search.carryOn();
    this.draw();
  }

  hide(): void {
    this.player.pause();
    this.search.stop();
    this.chart.stop();
    this.editing = false;
  }

  private newSearch(board: Board): Search {
    const onFailure = (message: string) => {
      this.player.pause();
      this.draw();
      say(this.narration, "bad", message);
    };
    const onChange = () => {
      if (!this.player.isPlaying) this.draw(); // playing draws in its own time
    };
    return new Search(board, onChange, onFailure);
  }

  private begin(board: Board): void {
    this.search.stop();
    this.search = this.newSearch(board);
    this.search.carryOn();
  }

  /** Whatever a person does by hand first stops the playing. */
  private act(action: () => unknown): void {
    this.player.pause();
    this.editing = false;
    action();
    this.draw();
  }

  private toggleEditing(): void {
    const wanted = !this.editing;
    this.act(() => {
      this.editing = wanted;
      if (wanted) this.begin(this.search.board);
    });
    if (wanted) this.grid.takeFocus();
  }

  private edit(square: Square, piece?: Piece): void {
    const { board } = this.search;
    go({ board: toggled(board, square, piece ?? nextPiece[pieceOn(board, square)]) });
  }

  private togglePlay(): void {
    const wasBusy = this.player.isPlaying || this.search.leaping;
    this.act(() => {
      if (this.search.leaping) this.search.stop();
      if (wasBusy) return;
      if (this.search.isOver) this.begin(this.search.board);
      this.player.start();
    });
  }

  private advance(): void {
    const step = this.search.forward();
    if (this.search.isOver || (step?.step === "solution" && this.pausesAtSolutions.checked)) this.player.pause();
  }

  private onKey(event: KeyboardEvent): void {
    if (now.place.view !== "learn") return;
    const { back, step, solution, play } = this.buttons;
    pressByKey(event, { ArrowLeft: back, ArrowRight: event.shiftKey ? solution : step, " ": play });
  }

  private draw(): void {
    if (now.place.view !== "learn") return;
    const { search } = this;
    const { tally, position, last } = search;
    const playing = this.player.isPlaying;
    const scene = sceneOf(search);
    if (this.editing) this.grid.draw({ board: search.board, given: true });
    else this.grid.draw(scene, describe([...search.board.queens, ...(scene.placed ?? [])]));
    find("learn-board").classList.toggle("solved", last?.step === "solution");

    const [tone, heading, rest] = this.editing
      ? (["plain", "Set up.", "Press a square once for a given queen, twice to block it. Then play."] as const)
      : narrate(search);
    // A screen reader hears each step taken by hand, and where playing stops.
    this.narration.setAttribute("aria-live", playing ? "off" : "polite");
    if (this.narration.textContent !== `${heading} ${rest}`)
      say(this.narration, tone, html("strong", {}, heading.endsWith("…") ? busy(heading) : heading), " ", rest);

    for (const line of find("listing").children) {
      line.setAttribute(
        "aria-current",
        String(!search.isOver && line.getAttribute("data-step") === (last?.step ?? "start")),
      );
    }
    find("stack").textContent = `queens = [${position.columns.join(", ")}]`;
    for (const [name, count] of Object.entries({ ...tally, tries: tally.placements + tally.rejections })) {
      find(`count-${name}`).textContent = grouped(count);
    }
    find("tree-note").textContent = drawTree(find("tree"), search);
    this.drawButtons(playing || search.leaping);
  }

  private drawButtons(isBusy: boolean): void {
    const { restart, back, play, step, solution, setUp } = this.buttons;
    showPlaying(play, isBusy);
    const { taken, isOver, isWaiting } = this.search;
    for (const button of [restart, back]) enable(button, taken > 0 || isWaiting || isBusy);
    for (const button of [step, solution]) enable(button, !isOver || isWaiting);
    setUp.setAttribute("aria-pressed", String(this.editing));
  }
}
