// Package colour counts by the colour join, without visiting the solutions.
//
// Idea. Queens on light squares and queens on dark squares never share a diagonal;
// they compete only for rows and columns. So the count is the sum, over every choice
// of rows and columns for the light queens, of the light placements on those lines
// times the dark placements on the others. The identity was published in 2026 by
// ColorSplit (SergeyChere/colorsplit-nqueens) and pnqueens (peterallenwebb/pnqueens).
//
// The light lines fall into four sets, by parity:
//
//	p  even rows    q  even columns    r  odd rows    s  odd columns
//
// Light queens pair p with q and r with s; dark ones pair ~r with ~q and ~p with ~s.
// For one (p, q, r), a tally (tally.go) places one colour's queens and counts the
// placements by s. Its block with the columns q or ~q is the fixed one, and the other is free.
// The dot product of the two tallies is the subtotal (counter.go).
//
// On the empty board, symmetry leaves an eighth of the work (empty.go). And a tally
// does not change when its rows or its columns slide along together, so that choices
// which are rotations of each other share tallies (cut.go). That leaves about a
// quarter of the entries to compute for even n, and six tenths for odd n.
//
// Invariant. A unit's subtotal is a weighted number of solutions, defined in
// docs/method.md by the sets alone. How tallies are shared never shows in it.
//
// Cost. Time grows about thirty times for every two added to n. A thread needs some
// megabytes at n=20, and about a hundred at n=32.
package colour
