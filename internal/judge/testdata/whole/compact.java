// want: accepted
import module java.base;

void main() {
    IO.println(count((1 << Integer.parseInt(IO.readln("n: "))) - 1, 0, 0, 0));
}

int count(int all, int columns, int left, int right) {
    int total = columns == all ? 1 : 0;
    for (int open = all & ~(columns | left | right); open != 0; open &= open - 1) {
        int bit = open & -open;
        total += count(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return total;
}
