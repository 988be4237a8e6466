// Package queens places n queens on an n by n board so that none attacks another.
//
// [Solve] gives the classic answer: every solution, as rows of Q and dots. The other
// jobs take a [Board], which may have given queens, blocked squares and excluded diagonals:
//
//   - [Solutions] streams every solution, or one from each class of rotations and reflections.
//   - [Count] counts the solutions, and [CountUnique] their classes too.
//   - [Complete] finds one solution, of a hard board or a huge one, or proves that there is none.
//   - [Refute] names the lines that leave a board no solution, and [Puzzles] deals boards that have one.
//   - [Check], [CheckBoard] and [CheckCompletion] say whether a board is a solution, and if not why.
//   - [Trace] follows the backtracking search step by step.
//   - [CountOptions.Ledger], [CountShard], [MergeLedgers] and [EstimateCount] serve counts that take days.
//
// They are the commands list, count, solve, puzzle, check and trace of the program queens. Package
// [example.com/queens/notation] reads and writes boards as text.
//
// # Errors
//
// Every job refuses a size that is negative or past its limit with a [*SizeError], and a square
// or a diagonal that the board lacks with [ErrOffBoard]. One whose context ends returns the
// context's error, never part of an answer. Test for these with [errors.Is] and [errors.As].
// No argument causes a panic, as long as the context is not nil.
//
// # Concurrency
//
// The functions may be called from many goroutines at once. None changes or keeps its Board.
package queens
