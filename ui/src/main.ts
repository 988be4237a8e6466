// Shows the view that the address names. Each is made when it is first wanted.
import { addressOf, type ViewName, viewNames } from "./address";
import { isStaticSite } from "./api";
import { Code } from "./code/view";
import { find, isInField, onPress, say } from "./dom";
import { Learn } from "./learn/view";
import { follow, now, redo, undo, type View } from "./navigation";
import { Play } from "./play/view";
import { type Connection, watchServer } from "./server";
import { Solutions } from "./solutions/view";
import { lasting } from "./storage";
import { holdUp } from "./waiting";

const kinds: Record<ViewName, new () => View> = { learn: Learn, play: Play, solutions: Solutions, code: Code };
const views: Partial<Record<ViewName, View>> = {};
let shown: ViewName | undefined;

function focusHeading(): void {
  document.querySelector<HTMLElement>("main > section:not([hidden]) h1")?.focus({ preventScroll: true });
}

function show(problem?: string): void {
  const { place } = now;
  for (const name of viewNames) {
    find(`${name}-view`).hidden = name !== place.view;
    find(`${name}-link`).setAttribute("href", addressOf(now.tab(name)));
    find(`${name}-link`).setAttribute("aria-current", name === place.view ? "page" : "false");
  }
  if (shown && shown !== place.view) {
    views[shown]?.hide();
    scrollTo(0, 0);
    focusHeading();
  }
  shown = place.view;
  document.title = `${find(`${shown}-link`).textContent} · Queens`;
  if (problem) say(find("notice"), "bad", problem);
  else say(find("notice"), "plain");
  (views[shown] ??= new kinds[shown]()).show(place);
}

function showConnection(connection: Connection): void {
  document.body.classList.toggle("locked", connection === "locked");
  const silence = "The server does not answer: is queens serve still running? Your work is kept.";
  if (connection === "silent") say(find("connection"), "bad", silence);
  else say(find("connection"), "plain");
  holdUp(connection === "open" ? undefined : "Waiting for the server…");
}

function onUndoKey(event: KeyboardEvent): void {
  const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (!isUndoKey || shown === "code" || isInField(event, "text")) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
}

/** The theme is the system's, until the button chooses the other one. */
function followTheme(): void {
  const button = find("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const chosen = lasting.recall("theme") ?? "";
    document.documentElement.style.colorScheme = chosen;
    button.setAttribute("aria-pressed", String(chosen ? chosen === "dark" : system.matches));
  };
  apply();
  system.addEventListener("change", apply);
  onPress(button, () => {
    const dark = button.getAttribute("aria-pressed") !== "true";
    lasting.remember("theme", dark === system.matches ? "" : dark ? "dark" : "light");
    apply();
  });
}

followTheme();
onPress(find("skip"), focusHeading);
addEventListener("keydown", onUndoKey);
if (!isStaticSite) watchServer(showConnection);
follow(show);
