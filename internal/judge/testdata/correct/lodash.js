const extend = (n, queens) => queens.length === n ? 1 : _.sumBy(_.range(n), (column) =>
    queens.some((c, r) => c === column || Math.abs(c - column) === queens.length - r) ? 0 : extend(n, [...queens, column]));
var totalNQueens = (n) => extend(n, []);
