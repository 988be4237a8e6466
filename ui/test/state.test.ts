import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, type ViewName } from "../src/address";
import { emptyBoard, isSame, toggled } from "../src/board";
import { State } from "../src/state";
import { memory } from "./memory";

/** A browser's tab, with its history. */
class Tab {
  private readonly own = memory();
  private entries: { address: string; entry?: number }[] = [];
  private at = -1;
  state: State;

  constructor(
    address: string,
    readonly lasting = memory(),
  ) {
    this.state = new State(this.own, lasting);
    this.open(address);
  }

  get address(): string {
    return addressOf(this.state.place);
  }

  open(address: string): this {
    this.entries = [...this.entries.slice(0, this.at + 1), { address }];
    return this.move(1);
  }

  move(by: number): this {
    const { address, entry } = this.entries[(this.at += by)] ?? assert.fail("no such entry");
    return this.do((state) => state.arrive(address, entry));
  }

  do(action: (state: State) => void): this {
    action(this.state);
    this.entries[this.at] = { address: this.address, entry: this.state.entry };
    return this;
  }

  reload(): this {
    this.state = new State(this.own, this.lasting);
    return this.move(0);
  }

  press(view: ViewName): this {
    return this.open(addressOf(this.state.tab(view)));
  }

  place(row: number, column: number): this {
    return this.do((state) => state.change({ board: toggled(state.place.board, { row, column }, "queen") }));
  }
}

const undo = (state: State) => state.undo();
const resize = (size: number) => (state: State) => state.resize(size);

test("Back changes the view, and the game and its Undo survive a reload", () => {
  for (const tab of [new Tab("").press("play"), new Tab("").open("#play?n=5").do(resize(8))]) {
    tab.place(0, 1).place(2, 4).move(-1);
    assert.equal(tab.reload().address, "#learn?n=8&queens=0,1;2,4");
    assert.equal(tab.press("play").do(undo).address, "#play?n=8&queens=0,1");
    assert.equal(tab.reload().do((state) => state.redo()).address, "#play?n=8&queens=0,1;2,4");
  }
});

test("a link begins another game, and Back finds the first as it was left", () => {
  const tab = new Tab("#play?n=6").place(0, 1).open("#play?n=5&queens=0,0").place(1, 2);
  assert.equal(tab.move(-1).address, "#play?n=6&queens=0,1");
  assert.equal(tab.move(1).address, "#play?n=5&queens=0,0;1,2");
});

test("an address with no board, or a bad one, leaves the board alone", () => {
  const tab = new Tab("#play?n=6&queens=0,1");
  assert.equal(tab.state.previous, undefined);
  assert.equal(tab.open("#code").address, "#code?n=6&queens=0,1");
  assert.throws(() => tab.open("#play?n=4&queens=4,4"), RangeError);
  assert.equal(tab.address, "#play?n=6&queens=0,1");
});

test("a size finds its position again, unless that was cleared or another was begun", () => {
  const tab = new Tab("#learn?n=8&queens=0,1");
  assert.equal(tab.do(resize(9)).do(resize(10)).do(resize(9)).do(resize(8)).address, "#learn?n=8&queens=0,1");
  tab.do((state) => state.change({ board: emptyBoard(8) }));
  assert.equal(tab.do(resize(9)).do(resize(8)).address, "#learn?n=8");
  assert.equal(tab.place(0, 0).do(resize(9)).place(1, 1).do(resize(8)).address, "#learn?n=8");
});

test("a gallery keeps its page", () => {
  const [gallery, thumbnail] = ["#solutions?n=4&classes=1&page=5", "#play?n=4&queens=0,1;1,3;2,0;3,2"];
  const tab = new Tab(gallery);
  assert.equal(tab.press("learn").press("solutions").address, gallery);
  assert.equal(tab.open(thumbnail).reload().press("learn").press("solutions").address, gallery);
  assert.equal(tab.open(thumbnail).place(0, 1).move(-1).address, gallery);
  assert.equal(tab.move(1).press("solutions").address, "#solutions?n=4&queens=1,3;2,0;3,2");
});

test("a new tab is one Undo from the last position", () => {
  const { lasting } = new Tab("#play?n=6").place(0, 1);
  const tab = new Tab("", lasting);
  assert.equal(tab.address, "#learn?n=8");
  assert.equal(tab.do(undo).address, "#learn?n=6&queens=0,1");
});

test("whatever is done, Undo passes every board that was shown", () => {
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const tab = new Tab("#play").press("learn");
  const actions = [
    () => tab.place(random(4), random(4)),
    () => tab.do(resize(4 + random(3))),
    () => tab.press(random(2) ? "play" : "solutions"),
    () => tab.open(`#play?n=7&queens=0,${random(7)}`),
    () => tab.move(-1).press("learn"),
    () => tab.reload(),
  ];
  const shown = Array.from({ length: 200 }, () => actions[random(actions.length)]?.().state.place.board);
  for (const board of shown.reverse()) {
    while (board && !isSame(board, tab.state.place.board)) assert.ok(tab.state.previous && tab.do(undo));
  }
});
