// The count of a board's solutions, with its progress and a way to cancel it.
import { ask, hasCommand, Job } from "../api";
import { type Board, isSame } from "../board";
import { type Child, enable, fill, find, html, onPress, say } from "../dom";
import { busy } from "../waiting";
import { counted, duration } from "../words";

export interface Totals {
  all: string;
  classes?: string;
}

interface Forecast {
  command: string;
  tooLong: boolean;
  seconds?: number;
}

/** With this many queens still to place, a count is over too soon to need asking for. */
const freeRowsUnasked = 15;

export class Count {
  totals: Totals | undefined;

  private readonly status = find("count-status");
  private readonly bar = find("count-progress", HTMLProgressElement);
  private readonly detail = find("count-detail");
  private readonly button = onPress(find("count"), () => (this.job.running ? this.cancel() : this.start()));
  private readonly job = new Job((message) => this.rest("bad", message));
  private readonly foretelling = new Job((message) => this.rest("bad", message));
  private board: Board | undefined;
  private isAskedFor = false; // its count is long enough to need a press

  constructor(private readonly onCounted: () => void) {}

  show(board: Board): void {
    if (this.board && isSame(board, this.board)) return;
    const dropped = this.job.running && this.isAskedFor ? this.board : undefined;
    find("count-dropped").textContent = dropped
      ? `The count of the last board, of size ${dropped.size}, was stopped.`
      : "";
    this.job.cancel();
    fill(find("count-command"));
    this.board = board;
    this.totals = undefined;
    this.isAskedFor = board.size - board.queens.length > freeRowsUnasked;
    if (this.isAskedFor) this.foretell(board);
    else this.start();
  }

  /** A count goes on behind the other views. */
  hide(): void {
    if (this.foretelling.running) this.board = undefined;
    this.foretelling.cancel();
  }

  private foretell(board: Board): void {
    const tell = ({ command, tooLong, seconds }: Forecast, otherwise: Child) => {
      const time = seconds === undefined ? otherwise : `A count would take about ${duration(seconds)}.`;
      this.rest("plain", tooLong ? "Too long for the page. " : "Not counted yet. ", time);
      enable(this.button, !tooLong);
      if (hasCommand) fill(find("count-command"), html("code", {}, command), " has no limit, and can stop and resume.");
    };
    this.rest("plain", "Not counted yet. ", busy("Timing a sample…"));
    enable(this.button, false);
    this.foretelling.start(async (signal) => {
      const early = (forecast: Forecast) => tell(forecast, busy("Timing a sample…"));
      tell(await ask<Forecast>("forecast", board, signal, early), "");
    });
  }

  private start(): void {
    this.foretelling.cancel();
    enable(this.button, true);
    const began = performance.now();
    const elapsed = () => (performance.now() - began) / 1000;
    say(this.status, "plain", busy("Counting…"));
    this.button.textContent = "Cancel";
    this.detail.textContent = "";
    this.bar.value = 0;
    this.job.start(async (signal) => {
      const { all, classes } = (this.totals = await ask<Totals>("count", this.board ?? {}, signal, (done: number) => {
        this.bar.hidden = false;
        this.bar.value = done;
        const left =
          done > 0.01 && elapsed() > 1 ? `, about ${duration(Math.ceil((elapsed() * (1 - done)) / done))} left` : "";
        this.detail.textContent = `${(Math.floor(done * 1000) / 10).toFixed(1)}%${left}`;
      }));
      const inClasses = classes && all !== "0" ? ` in ${counted(classes, "symmetry class", "symmetry classes")}` : "";
      this.rest("plain", html("strong", {}, counted(all, "solution")), inClasses);
      this.detail.textContent = `counted in ${duration(elapsed())}`;
      this.onCounted();
    });
  }

  private cancel(): void {
    this.job.cancel();
    this.rest("plain", "Cancelled. A part of a count is no count, so there is no number.");
  }

  private rest(tone: "plain" | "bad", ...message: Child[]): void {
    say(this.status, tone, ...message);
    enable(this.button, true);
    this.bar.hidden = true;
    this.detail.textContent = "";
    this.button.textContent = this.totals ? "Count again" : "Count";
  }
}
