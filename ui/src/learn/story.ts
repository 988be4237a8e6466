// What the last step looks like on the board, and how to say it.
import { nameOf, squaresOf } from "../board";
import type { Tone } from "../dom";
import type { Scene } from "../picture";
import { counted, grouped } from "../words";
import type { Search } from "./search";

export function sceneOf({ board, position, last, isOver }: Search): Scene {
  const { columns, next } = position;
  const scene: Scene = { board, given: true, placed: squaresOf(columns) };
  if (last?.step === "solution" || isOver) return scene;
  const doneInRow = columns.length < board.size ? [...columns, next] : columns;
  scene.tried = doneInRow.flatMap((done, row) => Array.from({ length: done }, (_, column) => ({ row, column })));
  scene.row = last?.row ?? 0;
  if (last?.step === "place") scene.framed = [last];
  if (last?.step === "backtrack") {
    scene.framed = [last];
    scene.ghost = last.given ? undefined : last;
    scene.tried.pop();
  }
  if (last?.step === "reject") {
    scene.rejected = last;
    if (last.reason === "attacked") {
      scene.attacks = [[last.by, last]];
      scene.ringed = [last.by];
    }
  }
  return scene;
}

/** A tone, a heading and the rest. */
export function narrate({ board, last, tally, isOver, leaping, isWaiting }: Search): [Tone, string, string] {
  if (leaping) return ["plain", "Searching…", "The next solution is a long way on."];
  if (isWaiting) return ["plain", "Waiting…", "The steps of the search have not come yet."];
  if (isOver) {
    const tries = counted(tally.placements + tally.rejections, "try", "tries");
    return ["plain", "Finished.", `Every branch is explored: ${counted(tally.solutions, "solution")} in ${tries}.`];
  }
  switch (last?.step) {
    case undefined:
      return ["plain", "Ready.", "The search begins in row 0. Press Play or Step."];
    case "solution":
      return ["good", `Solution ${grouped(tally.solutions)}.`, `Columns ${last.columns.join(" ")}.`];
    case "place": {
      const onward = last.row + 1 < board.size ? `so on to row ${last.row + 1}` : "and the board is full";
      return [
        "plain",
        `Place ${nameOf(last)}.`,
        `${last.given ? "This queen was given" : "No queen attacks it"}, ${onward}.`,
      ];
    }
    case "backtrack": {
      const why = last.row + 1 < board.size ? `Row ${last.row + 1} has no columns left` : "There may be more solutions";
      return [
        "plain",
        `Backtrack from ${nameOf(last)}.`,
        `${why}, so ${last.given ? "go back past this given queen" : "lift this queen"}.`,
      ];
    }
    case "reject": {
      const heading = `Reject ${nameOf(last)}.`;
      if (last.reason === "attacked")
        return ["bad", heading, `The queen on ${nameOf(last.by)} attacks it along the ${last.line.replace("-", " ")}.`];
      return [
        "bad",
        heading,
        last.reason === "blocked" ? "The square is blocked." : "The square is on an excluded diagonal.",
      ];
    }
  }
}
