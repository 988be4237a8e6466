// What Learn and Watch share: taking steps at the speed of a slider, and the keys that press their buttons.
import { fill, find, icon, isInField } from "./dom";
import { thisTab } from "./storage";
import { counted, grouped } from "./words";

const stepsPerSecond = [1, 2, 4, 8, 20, 60, 300, 2000];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const calmInterval = 450; // milliseconds between pictures under reduced motion, whatever the speed

export class Player {
  private frame: number | undefined; // set while playing
  private isStale = false; // steps have been taken since drawnAt
  private drawnAt = 0;

  /** A step may pause the player. */
  constructor(
    private readonly speed: HTMLInputElement,
    private readonly step: () => void,
    private readonly draw: () => void,
  ) {
    speed.max = String(stepsPerSecond.length - 1);
    speed.value = thisTab.recall(speed.id) ?? speed.value;
    speed.addEventListener("input", () => this.showSpeed());
    this.showSpeed();
  }

  get isPlaying(): boolean {
    return this.frame !== undefined;
  }

  start(): void {
    this.drawnAt = performance.now();
    this.play(this.drawnAt, 1);
  }

  pause(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
  }

  /** Takes the steps that have come due in each frame, and draws only the last of them. */
  private play(then: number, carried: number): void {
    this.frame = requestAnimationFrame((time) => {
      // A tab in the background gets no frames, and must not catch up when it returns.
      const due = carried + (Math.min(Math.max(time - then, 0), 100) / 1000) * this.rate;
      this.play(time, due % 1);
      for (let left = Math.floor(due); left > 0 && this.isPlaying; left--) this.step();
      this.isStale ||= due >= 1;
      const isTooSoon = reducedMotion.matches && this.isPlaying && time - this.drawnAt < calmInterval;
      if (!this.isStale || isTooSoon) return;
      this.isStale = false;
      this.drawnAt = time;
      this.draw();
    });
  }

  private get rate(): number {
    return stepsPerSecond[this.speed.valueAsNumber] ?? 1;
  }

  private showSpeed(): void {
    thisTab.remember(this.speed.id, this.speed.value);
    this.speed.setAttribute("aria-valuetext", `${counted(this.rate, "step")} a second`);
    find(`${this.speed.id}-value`).textContent = `${grouped(this.rate)}/s`;
  }
}

export function showPlaying(button: HTMLElement, isPlaying: boolean): void {
  const label = isPlaying ? "Pause" : "Play";
  // Replacing what a button holds between press and release would lose the click.
  if (button.textContent !== label) fill(button, icon(label.toLowerCase()), label);
}

/** Presses the button of a key, unless the key means something where the focus is. */
export function pressByKey(event: KeyboardEvent, buttons: Partial<Record<string, HTMLElement>>): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isInField(event, "arrows")) return;
  const keepers = event.key === " " ? ".scrolls, button, input, summary" : ".scrolls";
  const button = buttons[event.key];
  if (!button || (event.target instanceof Element && event.target.closest(keepers))) return;
  event.preventDefault();
  button.click();
}
