// Shows the judge's report.
import { withControls, withoutCommands, withoutFileName } from "../advice";
import { type Board, emptyBoard, type Square } from "../board";
import { type Child, find, html, icon, onPress, table, type Tone } from "../dom";
import { Grid } from "../grid";
import { describe, picture } from "../picture";
import { counted, duration, grouped, methods, sentence } from "../words";
import type { Case, Diagnostic, Fault, Place, Repair, Report, Timing } from "./report";

const boardsDrawn = 24;

function verdictName(verdict: string): string {
  if (verdict === "unjudged") return "Not judged";
  return verdict.charAt(0).toUpperCase() + verdict.slice(1).replace("-", " ");
}

function boardOf(rows: string[]): Board {
  const marked = (mark: RegExp) =>
    rows.flatMap((text, row) => Array.from(text.matchAll(mark), ({ index }) => ({ row, column: index })));
  return { ...emptyBoard(rows.length), queens: marked(/Q/g), blocked: marked(/\*/g) };
}

/** Draws rows of Q and dots. Anything else is left as text, to show what is wrong with it. */
function drawn(rows: string[]): Child {
  if (rows.length === 0 || !rows.every((row) => row.length === rows.length && /^[Q.]*$/.test(row)))
    return html("pre", { class: "misshapen" }, rows.join("\n") || "[]");
  const board = boardOf(rows);
  return picture({ board }, describe(board.queens));
}

function showFault(fault: Fault): Child {
  if (!fault.board) return false;
  const host = html("div", { class: "board chess" });
  const board = boardOf(fault.board);
  const attacks: [Square, Square][] = fault.attack ? [[fault.attack.from, fault.attack.to]] : [];
  new Grid(host).draw({ board, attacks, ringed: attacks.flat() }, describe(board.queens));
  return html("figure", { class: "fault" }, host, html("figcaption", {}, caption(fault)));
}

function block(heading: string, text: string | undefined, kind: string): Child[] {
  return text ? [html("h4", {}, heading), html("pre", { class: `scrolls ${kind}`, tabindex: 0 }, text)] : [];
}

function caption({ kind, number }: Fault): string {
  if (kind === "count") return "A board that your program miscounts.";
  if (kind === "missing") return "A solution that your answer lacks.";
  return `${number ? `Board ${grouped(number)}` : "A board"} of your answer${kind === "repeated" ? ", which it held already" : ""}.`;
}

function showError(error: Diagnostic, goTo: (line: number) => void): HTMLElement {
  const quote = ({ line, source }: Place, lead: string) =>
    line !== undefined &&
    html(
      "p",
      { class: "quote" },
      onPress(html("button", { class: "link" }, `${lead} ${line}`), () => goTo(line)),
      html("code", {}, source?.trim()),
    );
  return html(
    "li",
    {},
    html("pre", {}, error.message),
    quote(error, "Line"),
    ...(error.callers ?? []).map((caller) => quote(caller, "Called from line")),
  );
}

function showCase(test: Case, report: Report): HTMLElement {
  // Boards with blocked squares are all of one size, so they go by their place, and a failure is the last.
  const name = test.input ? `Board ${report.cases.indexOf(test) + 1}` : `n = ${test.n}`;
  const hasFailed = test.n === report.failing_n && test.verdict !== "accepted";
  const counts = report.problem === "count" || report.problem === "blocked";
  const tone = toneOf(test.verdict);
  const amount = test.count !== undefined && (counts ? `answered ${test.count}` : counted(test.count, "board"));
  const expected =
    tone === "bad" && amount && test.expected && test.expected !== test.count && `expected ${grouped(test.expected)}`;
  const gist = [tone !== "good" && verdictName(test.verdict), amount, expected, test.prints && "printed"]
    .filter(Boolean)
    .join(" · ");
  const boards = test.boards?.slice(0, boardsDrawn) ?? [];
  const isCut = test.count !== undefined && Number(test.count) > boards.length;
  return html(
    "details",
    { class: "case", "data-tone": tone, open: hasFailed || tone === "plain" ? "" : undefined },
    html(
      "summary",
      {},
      icon(tone),
      html("b", {}, name),
      html("span", {}, gist),
      test.seconds > 0 && html("small", {}, duration(test.seconds)),
    ),
    test.message && (!hasFailed || !test.returned) && html("p", {}, sentence(inOwnWords(test.message))),
    ...block("Input", test.input?.join("\n"), "input"),
    ...block(report.whole ? "Standard error" : "Printed", test.prints, "prints"),
    ...block(report.whole ? "Output" : "Returned", test.returned, "returned"),
    boards.length > 0 && html("div", { class: "boards" }, ...boards.map((rows) => drawn(rows))),
    boards.length > 0 && isCut && html("p", { class: "aside" }, `The first ${boards.length} are drawn.`),
  );
}

function showGrowth(growth: Timing[]): Child[] {
  const rows = growth.map(({ n, seconds, factor, ladder }) => [
    String(n),
    seconds > 0 ? duration(seconds) : "", // a browser's clock is coarse
    factor ? `×${factor.toFixed(1)}` : "",
    ...methods.map((method) => (ladder[method] ? duration(ladder[method]) : "")),
  ]);
  return [
    html("h3", {}, "How the time grows"),
    html("div", { class: "scrolls", tabindex: 0 }, table(["n", "yours", "growth", ...methods], rows)),
    html(
      "p",
      { class: "aside" },
      "The last four columns are our own methods, counting on one thread. A blank is a time too short to mean anything, or too long to wait for.",
    ),
  ];
}

export function headingOf({ verdict, failing_n, problem }: Report, main: boolean): string {
  if (main && verdict === "accepted") return "Finished";
  return verdictName(verdict) + (failing_n === null || problem === "blocked" ? "" : ` at n = ${failing_n}`);
}

/** The judge names the command's flags. Two of them are controls here. */
export function inOwnWords(message: string): string {
  const { options } = find("problem", HTMLSelectElement);
  const worded = withControls(message, (name, value) => {
    if (name === "input") return { label: "Input" };
    const option = name === "problem" ? [...options].find((other) => other.value === value) : undefined;
    return option && { label: option.text, isChoice: true };
  });
  return withoutFileName(withoutCommands(worded));
}

export function advisesAnotherProblem(message: string): boolean {
  return /--problem\b/.test(message);
}

export function mayBeForAnotherProblem({ summary, hint = "", notes }: Report): boolean {
  return [summary, hint, ...notes].some(advisesAnotherProblem);
}

/** The verdict's errors, and then the first crash on each other line in the cases that ran after it. */
export function errorsOf({ errors, cases }: Report): Diagnostic[] {
  const all = [...errors];
  for (const { n, verdict, message = "" } of cases) {
    const [, line, words] = /^line (\d+): (.*)/.exec(message) ?? [];
    const isNew = words !== undefined && !all.some((error) => error.line === Number(line));
    if (verdict === "runtime-error" && isNew) all.push({ line: Number(line), message: `At n = ${n}: ${words}` });
  }
  return all;
}

export function toneOf(verdict: string): Tone {
  if (verdict === "unjudged") return "plain";
  return verdict === "accepted" ? "good" : "bad";
}

/** Names the line and the kind of slip. The edit itself waits to be asked for. */
export function showRepair({ line, before, after, slip }: Repair, goTo: (line: number) => void): Child[] {
  const lines = after.trim() === "" ? [] : after.split("\n");
  const indent = Math.min(...[before, ...lines].map((text) => text.search(/\S|$/)));
  const kept = lines.indexOf(before); // if the edit only adds
  const removed = kept < 0 && html("del", {}, before.slice(indent));
  const added = lines.map((text, i) => html(i === kept ? "span" : "ins", {}, text.slice(indent)));
  const edit = html(
    "div",
    { id: "edit", hidden: "" },
    html("pre", { class: "scrolls", tabindex: 0 }, removed, ...added),
    html("p", { class: "aside" }, "With this edit the judge accepts the program. Your code is as you left it."),
  );
  const button = onPress(html("button", { id: "show-edit", "aria-controls": "edit" }, "Show the edit"), () => {
    edit.hidden = !edit.hidden;
    button.textContent = edit.hidden ? "Show the edit" : "Hide the edit";
    edit.scrollIntoView({ block: "nearest" });
  });
  const link = onPress(html("button", { class: "link" }, `line ${line}`), () => goTo(line));
  return [html("p", {}, html("strong", {}, "Look at ", link, "."), " ", sentence(slip)), button, edit];
}

/** These notes come before any faulty line, since the program may have none. */
export function showOtherProblem({ notes }: Report): Child[] {
  return notes.filter(advisesAnotherProblem).map((note) => html("p", {}, sentence(inOwnWords(note))));
}

/** The part of a report that the search for a repair may change. */
export function showRemarks(report: Report): Child[] {
  const cause = inOwnWords(report.hint ?? "");
  const notes = report.notes.filter((note) => !advisesAnotherProblem(note));
  const noRepair = mayBeForAnotherProblem(report) ? "" : (report.no_repair ?? "");
  const asides = [...notes, noRepair].map(inOwnWords).filter(Boolean);
  return [
    cause && html("p", { class: "likely" }, html("strong", {}, "Likely cause: "), sentence(cause)),
    ...asides.map((aside) => html("p", { class: "aside" }, sentence(aside))),
  ];
}

/** The rest of a report, with a place for the remarks. */
export function showReport(report: Report, source: string, goTo: (line: number) => void): Child[] {
  const { fault, cases } = report;
  const lines = source.split("\n");
  const errors = errorsOf(report).map((error) => ({ source: lines[(error.line ?? 0) - 1], ...error }));
  const ran = cases.filter(({ verdict }) => verdict !== "not-run");
  const skipped = cases.filter((test) => !ran.includes(test)).map(({ n }) => n);
  return [
    fault && showFault(fault),
    errors.length > 0 && html("ul", { class: "errors" }, ...errors.map((error) => showError(error, goTo))),
    html("div", { id: "remarks" }),
    ...(report.output
      ? [html("h3", {}, "Output"), html("pre", { class: "scrolls output", tabindex: 0 }, report.output)]
      : []),
    ran.length > 0 && html("h3", {}, "Cases"),
    ...ran.map((test) => showCase(test, report)),
    ran.length > 0 && skipped.length > 0 && html("p", { class: "aside" }, `Not run: n = ${skipped.join(", ")}.`),
    ...(report.growth?.length ? showGrowth(report.growth) : []),
  ];
}
