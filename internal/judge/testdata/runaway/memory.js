// want: runtime-error n=1 memory
function totalNQueens(n) {
    const boards = [];
    for (;;) boards.push(new Array(100000).fill(n));
}
