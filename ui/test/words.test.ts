import assert from "node:assert/strict";
import { test } from "node:test";
import { duration } from "../src/words";

test("a time that rounds up to the next unit is written in that", () => {
  const cases = { "990 µs": 0.00099, "1 ms": 0.0009999, "1 s": 0.999, "12 s": 12.3, "3 min": 180 };
  for (const [want, seconds] of Object.entries(cases)) assert.equal(duration(seconds), want.replace(" ", "\u00a0"));
});
