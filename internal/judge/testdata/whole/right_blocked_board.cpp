// want: accepted problem=blocked
#include <iostream>
#include <string>
using namespace std;

unsigned open_squares[8];

int ways(int row, unsigned cols, unsigned left, unsigned right) {
    if (row == 8) return 1;
    int total = 0;
    for (unsigned m = open_squares[row] & ~(cols | left | right); m; m &= m - 1) {
        unsigned bit = m & -m;
        total += ways(row + 1, cols | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return total;
}

int main() {
    for (int r = 0; r < 8; r++) {
        string line;
        cin >> line;
        for (size_t c = 0; c < line.size(); c++)
            if (line[c] == '.') open_squares[r] |= 1u << c;
    }
    cout << ways(0, 0, 0, 0) << "\n";
}
