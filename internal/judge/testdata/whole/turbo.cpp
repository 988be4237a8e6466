// want: accepted
#include <iostream>
#include <conio.h>
using namespace std;

int size, x[20];

void place(int k) {
    for (x[k] = 1; x[k] <= size; x[k]++) {
        int j = 1;
        while (j < k && x[j] != x[k] && abs(x[j] - x[k]) != k - j) j++;
        if (j < k) continue;
        if (k < size) place(k + 1);
        else for (j = 1; j <= size; j++) cout << x[j] << (j < size ? "\t" : "\n");
    }
}

void main() {
    clrscr();
    cout << "Enter the no. of queens: ";
    cin >> size;
    place(1);
    getch();
}
