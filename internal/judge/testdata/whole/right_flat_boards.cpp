// want: accepted
#include <cstdlib>
#include <iostream>
#include <vector>
using namespace std;

void extend(int n, vector<int>& cols) {
    int row = cols.size();
    if (row == n) {
        for (int c : cols)
            for (int j = 0; j < n; j++) cout << (j == c) << " ";
        cout << "\n";
        return;
    }
    for (int col = 0; col < n; col++) {
        bool ok = true;
        for (int r = 0; r < row; r++) ok = ok && cols[r] != col && abs(cols[r] - col) != row - r;
        if (!ok) continue;
        cols.push_back(col);
        extend(n, cols);
        cols.pop_back();
    }
}

int main() {
    int n;
    cin >> n;
    vector<int> cols;
    extend(n, cols);
}
