import assert from "node:assert/strict";
import { test } from "node:test";
import { type Controls, withControls, withoutCommands, withoutFileName } from "../src/advice";

const controls: Controls = (name, value) => {
  if (name === "problem" && value === "count") return { label: "Count them", isChoice: true };
  return name === "size" ? { label: "Board size" } : undefined;
};
const worded = (message: string) => withoutCommands(withControls(message, controls));

test("a flag becomes its control", () => {
  assert.equal(worded("it prints a total: give --problem count"), "it prints a total: choose “Count them”");
  assert.equal(worded("no size: give --size N"), "no size: give “Board size” N");
  assert.equal(worded("Name it with --size, such as --size '8'"), "Name it with “Board size”, such as 8");
});

test("advice that needs a terminal goes, whatever its flag, and the rest stays", () => {
  const cases = {
    'no verdict: it asks "More? ": give --input TEXT, where {n} is the size': 'No verdict: it asks "More? ".',
    "It is confined. If you trust it, --never-heard-of lifts that. Try again.": "It is confined. Try again.",
    "Odd line. If it is a board, give --from, --base or --star, or print rows; to count, give --problem count":
      "Odd line. Print rows; to count, choose “Count them”.",
    "Make it take n alone, or judge a command: queens judge -- COMMAND {n}. It printed 3.":
      "Make it take n alone. It printed 3.",
    "too many boards: download a page, or use queens list": "too many boards: download a page.",
    "Give --input TEXT.": "",
  };
  for (const [message, want] of Object.entries(cases)) assert.equal(worded(message), want);
});

test("the user's own text, and words that only look like a command, are left alone", () => {
  for (const message of ['It printed "usage: \\"x\\" --size N. Or queens list"', "22 queens still to place, row--"])
    assert.equal(worded(message), message);
});

test("the judge's file is the user's code", () => {
  assert.equal(withoutFileName("solution.py has no main"), "Your code has no main");
  assert.equal(withoutFileName("it is stored in Solution.java: see"), "it is stored in your code: see");
  for (const message of ['It printed "see solution.py now"', "one solution.count is missing"])
    assert.equal(withoutFileName(message), message);
});
