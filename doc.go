// Package queens places n queens on an n by n board so that none attacks another.
//
// [Solve] gives the classic answer: every solution, as rows of Q and dots. The other
// jobs take a [Board], which may have given queens, blocked squares and excluded
// diagonals. [Solutions] streams its solutions and [Count] counts them.
//
// Package [example.com/queens/notation] reads and writes boards as text.
package queens
