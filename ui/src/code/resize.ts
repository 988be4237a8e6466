// The editor's bottom edge, which is dragged, or moved with the arrow keys.
import { lasting } from "../storage";

const [least, most, keyStep] = [120, 2000, 40];

export function makeResizable(box: HTMLElement, edge: HTMLElement): void {
  const resize = (wanted: number) => {
    const height = Math.round(Math.min(Math.max(wanted, least), most));
    box.style.height = `${height}px`;
    edge.setAttribute("aria-valuenow", String(height));
    return height;
  };
  const choose = (wanted: number) => lasting.remember("editor-height", String(resize(wanted)));
  edge.setAttribute("aria-valuemin", String(least));
  edge.setAttribute("aria-valuemax", String(most));
  resize(Number(lasting.recall("editor-height")) || box.offsetHeight);

  let grip = 0; // the height less the pointer's place in the window; the page itself may scroll as it shrinks
  edge.addEventListener("pointerdown", (event) => {
    grip = box.offsetHeight - event.clientY;
    edge.setPointerCapture(event.pointerId);
  });
  edge.addEventListener("pointermove", (event) => {
    if (edge.hasPointerCapture(event.pointerId)) choose(grip + event.clientY);
  });
  edge.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    choose(box.offsetHeight + (event.key === "ArrowDown" ? keyStep : -keyStep));
  });
}
