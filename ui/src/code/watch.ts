// Watch: has the judge record a run of the learner's program, and plays it beside the code.
import { ask, Job } from "../api";
import { enable, fill, find, html, onPress, say } from "../dom";
import { Grid } from "../grid";
import { describe } from "../picture";
import { Player, pressByKey, showPlaying } from "../player";
import { busy } from "../waiting";
import { grouped, sentence } from "../words";
import type { Editor } from "./editor";
import { Recording } from "./recording";
import type { Program, Report } from "./report";
import { inOwnWords } from "./verdict";

export class Watch {
  private readonly card = find("watch-card");
  private readonly status = find("watch-status");
  private readonly narration = find("watch-narration");
  private readonly sizeField = find("watch-size", HTMLSelectElement);
  private readonly slider = find("watch-position", HTMLInputElement);
  private readonly grid = new Grid(find("watch-board"));
  private readonly job = new Job((message) => {
    say(this.status, "bad", inOwnWords(message));
    this.closer.textContent = "Close";
  });
  private readonly closer = onPress(find("watch-close"), () => {
    this.close();
    this.opener.focus();
  });
  private readonly player = new Player(
    find("watch-speed", HTMLInputElement),
    () => this.advance(),
    () => this.draw(),
  );
  private readonly buttons = {
    lastMove: onPress(find("watch-last-move"), () =>
      this.goTo(this.recording?.moves.findLast((at) => at < this.at) ?? 0),
    ),
    back: onPress(find("watch-back"), () => this.goTo(this.at - 1)),
    play: onPress(find("watch-play"), () => this.togglePlay()),
    step: onPress(find("watch-step"), () => this.goTo(this.at + 1)),
    nextMove: onPress(find("watch-next-move"), () =>
      this.goTo(this.recording?.moves.find((at) => at > this.at) ?? this.last),
    ),
    wrong: onPress(find("watch-wrong"), () => this.goTo(this.recording?.watched.wrong_step?.step ?? 0)),
  };
  private readonly opener = onPress(find("watch"), () => this.record());
  private editor: Editor | undefined;
  private recording: Recording | undefined;
  private at = 0;

  /** The callback gives what to watch. */
  constructor(private readonly current: () => { editor: Editor; program: Program } | undefined) {
    this.sizeField.addEventListener("change", () => this.opener.click());
    onPress(find("watch-again"), () => this.opener.click());
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
    this.card.addEventListener("keydown", (event) => {
      const { lastMove, back, play, step, nextMove } = this.buttons;
      const [ArrowLeft, ArrowRight] = event.shiftKey ? [lastMove, nextMove] : [back, step];
      pressByKey(event, { ArrowLeft, ArrowRight, " ": play });
    });
  }

  close(): void {
    this.job.cancel();
    this.show(undefined);
    this.card.hidden = true;
  }

  /** Holds still, since the code has changed or the view is left. */
  pause(): void {
    this.goTo(this.at);
  }

  hide(): void {
    if (this.job.running) this.close();
    else this.pause();
  }

  private record(): void {
    const current = this.current();
    if (!current) return;
    const { editor, program } = current;
    this.editor = editor;
    this.show(undefined);
    this.card.hidden = false;
    this.closer.textContent = "Stop";
    say(this.status, "plain", busy("Recording your program…"));
    if (document.activeElement !== this.sizeField) this.card.focus({ preventScroll: true });
    this.card.scrollIntoView({ block: "nearest" });
    this.job.start(async (signal) => {
      const report = await ask<Report>("run", { ...program, trace: Number(this.sizeField.value) }, signal);
      const { trace, watch, errors } = report;
      if (!trace?.length || !watch) {
        const error = errors[0]?.line ? ` Line ${errors[0].line}: ${errors[0].message}` : "";
        throw new Error(sentence(watch?.summary ?? report.summary) + error);
      }
      // The verdict is Run Code's to give. This is about one size.
      say(this.status, watch.wrong_step ? "bad" : "plain", sentence(inOwnWords(watch.summary)));
      this.show(new Recording(program.source, trace, watch));
      this.closer.textContent = "Close";
      if (!this.card.contains(document.activeElement)) return;
      // Where not all fits, the code and the buttons matter most.
      for (const part of [this.card, find("editor"), this.buttons.play]) part.scrollIntoView({ block: "nearest" });
    });
  }

  private show(recording: Recording | undefined): void {
    this.recording = recording;
    this.slider.max = String(this.last);
    find("watch-player").hidden = !recording;
    const hasBoard = recording?.watched.variable !== undefined;
    for (const part of [find("watch-board"), this.buttons.lastMove, this.buttons.nextMove]) part.hidden = !hasBoard;
    this.buttons.wrong.hidden = !recording?.watched.wrong_step;
    this.goTo(0);
  }

  private get last(): number {
    return (this.recording?.steps.length ?? 1) - 1;
  }

  private goTo(at: number): void {
    this.player.pause();
    this.at = at;
    this.draw();
  }

  private togglePlay(): void {
    if (this.player.isPlaying) this.player.pause();
    else {
      if (this.at === this.last) this.at = 0;
      this.player.start();
    }
    this.draw();
  }

  private advance(): void {
    this.at = Math.min(this.at + 1, this.last);
    if (this.at === this.last || this.at === this.recording?.watched.wrong_step?.step) this.player.pause();
  }

  private draw(): void {
    const { recording, at, last } = this;
    const step = recording?.steps[at];
    const isOld = recording !== undefined && recording.source !== this.editor?.text;
    find("watch-old").hidden = !isOld;
    this.editor?.point("current", isOld ? undefined : step?.line);
    if (!recording || !step) return;

    const scene = recording.scene(at);
    this.grid.draw(scene, describe(scene.board.queens));
    find("watch-board").classList.toggle("solved", recording.isSolved(at));
    const changed = recording.changed(at);
    const variables = step.variables.flatMap(({ name, value }) => [
      html("dt", {}, name),
      html("dd", {}, changed.includes(name) ? html("mark", {}, value) : value),
    ]);
    fill(find("watch-variables"), ...variables);
    find("watch-call").textContent = step.function ? `${step.function}(), at depth ${step.depth}` : "At the top level";

    const [tone, heading, rest] = recording.narrate(at);
    const line = recording.source.split("\n")[step.line - 1]?.trim();
    const quote = html("code", {}, `${step.returns ? "Returning from" : "Next is"} line ${step.line}: ${line ?? ""}`);
    // A screen reader hears each step taken by hand, and where playing stops.
    this.narration.setAttribute("aria-live", this.player.isPlaying ? "off" : "polite");
    say(this.narration, tone, quote, html("strong", {}, heading), " ", rest);

    const position = `${grouped(at + 1)} of ${grouped(last + 1)}`;
    this.slider.value = String(at);
    this.slider.setAttribute("aria-valuetext", position);
    find("watch-count").textContent = position;
    const { lastMove, back, play, step: forward, nextMove } = this.buttons;
    showPlaying(play, this.player.isPlaying);
    for (const button of [lastMove, back]) enable(button, at > 0);
    for (const button of [forward, nextMove]) enable(button, at < last);
  }
}
