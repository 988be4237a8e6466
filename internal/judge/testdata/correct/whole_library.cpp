class Solution {
public:
    int totalNQueens(int n) {
        priority_queue<array<int, 3>> open;
        open.push({0, 0, 0});
        ostringstream log;
        int total = 0, least = INT_MAX;
        while (!open.empty()) {
            auto [cols, left, right] = open.top();
            open.pop();
            total += popcount(unsigned(cols)) == n;
            for (int bit = 1; bit < pow(2, n); bit <<= 1)
                if (!(bit & (cols | left | right))) open.push({cols | bit, (left | bit) << 1, (right | bit) >> 1});
        }
        log << setw(4) << min(total, least);
        return stoi(log.str());
    }
};
