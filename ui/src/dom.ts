// Elements are built here and never parsed from a string, so text always stays text.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | undefined>;

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return dress(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces what an element holds. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Finds an element of index.html. */
export function find(id: string): HTMLElement;
export function find<E extends HTMLElement>(id: string, kind: new () => E): E;
export function find(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

export function icon(name: string): SVGElement {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

/** Unlike the disabled attribute, this lets a button keep the keyboard's focus. */
export function enable(button: HTMLElement, enabled: boolean): void {
  button.setAttribute("aria-disabled", String(!enabled));
}

export function onPress(button: HTMLElement, action: () => unknown): HTMLElement {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
  return button;
}

export type Tone = "plain" | "good" | "bad";

/** Shows a message. Good and bad news each have a sign as well as a colour. */
export function say(element: HTMLElement, tone: Tone, ...message: Child[]): void {
  element.dataset.tone = tone;
  fill(element, tone !== "plain" && icon(tone), message.length > 0 && html("span", {}, ...message));
}

/** Reports whether an event began in a field that wants text, or the arrow keys, for itself. */
export function isInField(event: Event, wanting: "text" | "arrows"): boolean {
  const fields =
    wanting === "text" ? "textarea, [type=text], [type=number]" : "textarea, select, input:not([type=checkbox])";
  return event.target instanceof Element && event.target.closest(fields) !== null;
}

/** The first cell of each row heads it. */
export function table(head: string[], rows: string[][]): HTMLElement {
  const line = ([first, ...rest]: string[]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell)));
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...head.map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, ...rows.map(line)),
  );
}

/** An element's width in sixteenths of its font size, so that a drawing grows with the text. */
export function drawingWidth(element: HTMLElement): number {
  return (element.clientWidth * 16) / parseFloat(getComputedStyle(element).fontSize);
}
