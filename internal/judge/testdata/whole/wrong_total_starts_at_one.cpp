// want: wrong-answer n=1 count wrong-total
#include <cstdlib>
#include <iostream>
#include <string>
using namespace std;

int n, at[20];
int label = 1;

void place(int row) {
    if (row == n) {
        cout << "Solution " << label++ << ":\n";
        for (int r = 0; r < n; r++) cout << string(at[r], '.') << 'Q' << string(n - at[r] - 1, '.') << "\n";
        cout << "\n";
        return;
    }
    for (int col = 0; col < n; col++) {
        bool ok = true;
        for (int r = 0; r < row; r++)
            if (at[r] == col || abs(at[r] - col) == row - r) ok = false;
        if (!ok) continue;
        at[row] = col;
        place(row + 1);
    }
}

int main() {
    cin >> n;
    place(0);
    cout << "Total solutions: " << label << "\n";
}
