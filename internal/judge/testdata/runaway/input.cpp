// want: wrong-answer n=1 count
int totalNQueens(int n) {
    int size = 0;
    cin >> size;
    return size;
}
