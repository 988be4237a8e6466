// want: runtime-error n=1 memory
int totalNQueens(int n) {
    vector<string> boards;
    for (;;) boards.push_back(string(1 << 20, 'Q'));
}
