import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../src/code/draft";
import { storeIn } from "../src/storage";
import { memory } from "./memory";

const [starter, example] = ["def solve(n):\n  pass\n", "def solve(n):\n  return search(n)\n"];
const mine = "def solve(n):\n  boards = everything_that_i_found(n)\n  return sorted(boards)\n";
const open = (store = memory()) => new Draft(store, "draft.python.list", [starter, example]);
const texts = (draft: Draft) => draft.versions.map(({ text }) => text);

test("the example, a stray key and the example again leave the solution on offer", () => {
  const store = memory();
  let draft = open(store);
  draft.write(mine);
  draft.replace(example);
  draft.write(`${example}x`);
  assert.equal(draft.missed?.text, mine);
  draft = open(store);
  draft.replace(example);
  draft.replace(starter);
  assert.deepEqual(texts(draft), [`${example}x`, mine]);
  assert.equal(draft.missed?.text, mine);
  draft.replace(mine);
  assert.deepEqual([texts(draft), draft.missed], [[`${example}x`], undefined]);
});

test("typing makes no copies, and sweeping the text away makes one", () => {
  const draft = open();
  for (let typed = 0; typed <= mine.length; typed++) draft.write(mine.slice(0, typed));
  assert.deepEqual(texts(draft), []);
  draft.write("x");
  assert.deepEqual(texts(draft), [mine]);
});

test("a tab that has missed another's writing keeps a copy of it", () => {
  const store = memory();
  const [first, second] = [open(store), open(store)];
  second.write(`${starter}1`);
  first.write(`${starter}2`);
  assert.deepEqual(texts(first), [`${starter}1`]);
  second.write(`${second.read()}3`);
  assert.deepEqual([first.read(), texts(first)], [`${starter}23`, [`${starter}1`]]);
});

test("a text that was set aside with no date is still there", () => {
  const draft = open(memory({ "queens.draft.python.list": "# newer", "queens.draft.python.list.aside": mine }));
  assert.equal(draft.read(), "# newer");
  draft.replace(example);
  assert.deepEqual(texts(draft), ["# newer", mine]);
});

test("a browser that stores nothing is noticed, and the copies last until a reload", () => {
  const draft = open(storeIn(() => assert.fail("refused")));
  draft.write(mine);
  draft.replace(example);
  assert.deepEqual([draft.isSafe, texts(draft)], [false, [mine]]);
});

test("versions that begin alike are labelled by where they differ", () => {
  const draft = open();
  for (const last of ["# one", "# two", "# three"]) draft.replace(mine + last);
  assert.deepEqual(
    draft.labels.map((label) => label.replace(/ .*: /, " ")),
    ["#2, # two", "#1, # one"],
  );
});
