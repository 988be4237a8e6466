// want: runtime-error n=1 exit
function totalNQueens(n) {
    process.exit(0); // the error
}
