// Shows the view that the address names. Each is made when it is first wanted.
import { follow, linkTo, type Place, type View, type ViewName, viewNames } from "./address";
import { adoptToken, lockedOut } from "./api";
import { Code } from "./code/view";
import { find, onPress, say } from "./dom";
import { Learn } from "./learn/view";
import { Play } from "./play/view";
import { Solutions } from "./solutions/view";
import { recall, remember } from "./storage";

const kinds: Record<ViewName, new () => View> = { learn: Learn, play: Play, solutions: Solutions, code: Code };
const views: Partial<Record<ViewName, View>> = {};
let shown: ViewName | undefined;

function focusHeading(): void {
  document.querySelector<HTMLElement>("main > section:not([hidden]) h1")?.focus({ preventScroll: true });
}

function show(place: Place, problem?: string): void {
  for (const name of viewNames) {
    find(`${name}-view`).hidden = name !== place.view;
    find(`${name}-link`).setAttribute("href", linkTo({ view: name }));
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

function showLock(): void {
  if (shown) views[shown]?.hide();
  document.body.classList.add("locked");
  // Another tab has been given the token.
  addEventListener("storage", ({ key }) => {
    if (key === "queens.token") location.reload();
  });
}

/** The theme is the system's, until the button chooses the other one. */
function followTheme(): void {
  const button = find("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const chosen = recall("theme") ?? "";
    document.documentElement.style.colorScheme = chosen;
    button.setAttribute("aria-pressed", String(chosen ? chosen === "dark" : system.matches));
  };
  apply();
  system.addEventListener("change", apply);
  onPress(button, () => {
    const dark = button.getAttribute("aria-pressed") !== "true";
    remember("theme", dark === system.matches ? "" : dark ? "dark" : "light");
    apply();
  });
}

followTheme();
onPress(find("skip"), focusHeading);
addEventListener(lockedOut, showLock);
if (adoptToken()) follow(show);
else showLock();
