// want: wrong-answer n=1 count
function totalNQueens(n) {
    return Number(require("fs").readFileSync(0, "utf8"));
}
