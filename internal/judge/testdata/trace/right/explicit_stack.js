const readline = require("readline");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const n = Number(line), stack = [[]];
  while (stack.length) {
    const queens = stack.pop();
    if (queens.length === n) console.log(queens.map((q) => q.y).join(" "));
    for (let y = 0; y < n && queens.length < n; y++) {
      const x = queens.length;
      if (queens.every((q) => q.y !== y && Math.abs(q.y - y) !== x - q.x)) stack.push([...queens, { x, y }]);
    }
  }
});
