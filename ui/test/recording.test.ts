import assert from "node:assert/strict";
import { test } from "node:test";
import { Recording } from "../src/code/recording";
import type { Pair } from "../src/code/report";

const step = (queens: Pair[]) => ({ line: 1, queens, function: "", depth: 0, variables: [] });

test("a wrong step that is an error has no square, and still shows its board", () => {
  const wrong_step = { step: 1, kind: "error", message: "The program stops with an error" };
  const recording = new Recording("", [step([]), step([[0, 1]])], { n: 4, summary: "", wrong_step });
  assert.deepEqual(recording.scene(1).board.queens, [{ row: 0, column: 1 }]);
  assert.deepEqual(recording.narrate(1), ["bad", "The first wrong step.", "The program stops with an error."]);
});
