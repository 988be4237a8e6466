// The search tree. A node is a placed queen, and a level is a row. The whole tree is
// far too wide, so this draws the newest leaves that fit, with all their ancestors.
import { type Child, drawingWidth, fill, svg } from "../dom";
import { counted, grouped } from "../words";
import type { Search, Step } from "./search";

interface Node {
  column: number;
  children: Node[];
  state: "open" | "dead" | "solved";
  slot: number; // how far from the left, in leaves
}

function newNode(column: number): Node {
  return { column, children: [], state: "open", slot: 0 };
}

/** Goes back through the steps until they hold enough leaves. Returns those steps, and the queens before them. */
function rewind(search: Search, leaves: number): { steps: Step[]; columns: number[] } {
  const steps = search.recent.filter(({ step }) => step !== "reject");
  const columns = [...search.position.columns];
  let start = steps.length;
  for (let seen = 0; start > 0 && seen < leaves;) {
    const step = steps[--start];
    if (step?.step === "backtrack") columns.push(step.column);
    if (step?.step !== "place") continue;
    columns.pop();
    if (steps[start + 1]?.step !== "place") seen++;
  }
  return { steps: steps.slice(start), columns };
}

/** Returns the root, and the node that the search is in. */
function grow(search: Search, leaves: number): { root: Node; current: Node } {
  const { steps, columns } = rewind(search, leaves);
  const root = newNode(-1);
  const path: Node[] = [];
  const descend = (column: number) => {
    const node = newNode(column);
    (path.at(-1) ?? root).children.push(node);
    path.push(node);
  };
  columns.forEach(descend);
  // The search goes in order, so a branch that has had a solution has had the latest one.
  let found = search.solutions.length - steps.filter(({ step }) => step === "solution").length;
  for (const step of steps) {
    const top = path.at(-1) ?? root;
    if (step.step === "place") descend(step.column);
    if (step.step === "solution") {
      top.state = "solved";
      found++;
    }
    if (step.step === "backtrack") {
      const latest = search.solutions[found - 1];
      top.state = path.every(({ column }, row) => latest?.[row] === column) ? "solved" : "dead";
      path.pop();
    }
  }
  return { root, current: path.at(-1) ?? root };
}

/** Gives leaves the slots from free on, and centres each parent. Returns the next free slot. */
function arrange(node: Node, free: number): number {
  const next = node.children.reduce((slot, child) => arrange(child, slot), free);
  node.slot = ((node.children[0]?.slot ?? free) + (node.children.at(-1)?.slot ?? free)) / 2;
  return Math.max(next, free + 1);
}

/** Draws the tree into host, and returns a note on what is left out. */
export function drawTree(host: HTMLElement, search: Search): string {
  const n = search.board.size;
  const width = drawingWidth(host);
  const gutter = 44;
  const level = Math.max(20, Math.min(40, 200 / n));
  const { root, current } = grow(search, Math.max(Math.floor((width - gutter) / 21) - 2, 1));
  const slots = arrange(root, 0);
  const spacing = Math.min(44, (width - gutter - 20) / slots);
  const x = (slot: number) => (width + gutter) / 2 + (slot - slots / 2) * spacing;
  const y = (row: number) => 6 + (row + 1) * level;

  const edges: Child[] = [];
  const nodes: Child[] = [];
  const draw = (kind: string, parent: Node, slot: number, row: number, label: string, end?: string) => {
    edges.push(svg("line", { class: kind, x1: x(parent.slot), y1: y(row - 1), x2: x(slot), y2: y(row) }));
    const mark = end && svg("use", { href: `#icon-${end}`, x: -6, y: 9, width: 12, height: 12 });
    nodes.push(
      svg(
        "g",
        { class: kind, transform: `translate(${x(slot)} ${y(row)})` },
        svg("circle", { r: 8.5 }),
        svg("text", {}, label),
        mark,
      ),
    );
  };
  let shown = 0;
  const visit = (parent: Node, row: number) => {
    for (const node of parent.children) {
      const end =
        node.children.length > 0 ? undefined : { open: undefined, dead: "dead-end", solved: "star" }[node.state];
      draw(node.state, parent, node.slot, row, String(node.column), end);
      shown++;
      visit(node, row + 1);
    }
  };
  visit(root, 0);
  const { last } = search;
  if (last?.step === "reject")
    draw("refused", current, current.children.length > 0 ? slots : current.slot, last.row, String(last.column));

  const rows = Array.from({ length: n }, (_, row) =>
    svg(
      "g",
      { class: "level" },
      svg("text", { x: 0, y: y(row) }, `row ${row}`),
      svg("line", { x1: gutter, x2: width, y1: y(row), y2: y(row) }),
    ),
  );
  const label = `The search tree. The open branch is at depth ${search.position.columns.length}.`;
  const top = svg("circle", { class: "root", cx: x(root.slot), cy: y(-1), r: 4 });
  fill(
    host,
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${y(n - 1) + 23}`, role: "img", "aria-label": label },
      ...rows,
      ...edges,
      top,
      ...nodes,
    ),
  );
  const { placements } = search.tally;
  return shown < placements ? `the newest ${shown} of ${grouped(placements)} nodes` : counted(shown, "node");
}
