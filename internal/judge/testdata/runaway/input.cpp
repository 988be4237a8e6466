// want: wrong-answer n=1 count reads-input
int totalNQueens(int n) {
    int size = 0;
    cin >> size;
    return size;
}
