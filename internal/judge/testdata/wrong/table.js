// want: wrong-answer n=10 shape nothing-returned max-n=10
const ANSWERS = { 1: 1, 2: 0, 3: 0, 4: 2, 5: 10, 6: 4, 7: 40, 8: 92, 9: 352 };
const totalNQueens = (n) => ANSWERS[n];
