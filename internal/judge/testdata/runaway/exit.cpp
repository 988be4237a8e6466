// want: runtime-error n=1 exit
int totalNQueens(int n) {
    exit(0); // the error
}
