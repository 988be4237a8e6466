// Package colour counts by the colour join, without visiting the solutions.
//
// Queens on light squares and queens on dark squares never share a diagonal; they compete
// only for rows and columns. So the count is the sum, over every choice of rows and columns
// for the light queens, of the light placements on those lines times the dark placements on
// the others. The identity was published in 2026 by ColorSplit (SergeyChere/colorsplit-nqueens)
// and pnqueens (peterallenwebb/pnqueens).
//
// # Outline
//
// Read the files in this order.
//
//	plain.go          the whole method, with nothing to make it fast
//	sets.go           the four sets p, q, r and s, and their classes
//	plan.go           a count as numbered units; empty.go and constrained.go define them
//	cut.go            how the rotations of a set are visited
//	join.go           a unit, step by step; the sharing between rotations of the rows
//	search.go         the sharing between rotations of the columns
//	tally.go          a tally, and what a way to fill it must do
//	placements.go     the fixed block's placements, made by block.go and orders.go
//	sliced.go         the way for roomy blocks, with sliced_suffix.go
//	frontier.go       the way for crowded blocks
//	sample.go         timing a part, for estimates
//	part.go           parts of units, and with layout.go their arrays for a GPU
//
// # Glossary
//
//	line       a row or a column. The type lines holds any of them, bit i for line i
//	set        some lines of one parity, bit i for line 2i or 2i+1. A square is light when
//	           row+column is even, so the light queens' lines fall into four sets:
//	           p even rows, q even columns, r odd rows, s odd columns. ~p is the other even rows
//	block      one set of rows with one set of columns. Light has the blocks (p, q) and (r, s),
//	           and dark has (~r, ~q) and (~p, ~s)
//	fixed      a colour's first block, whose columns are known from q
//	free       its second block, which is counted for every s at once
//	placement  a queen in each row and each column of one or both blocks, none attacking another
//	shape      the rows of a colour's two blocks
//	tally      for one colour and shape, the number of placements for each q and s: its entries
//	class      a set with its rotations and their reversals. P is the class of p, and so on
//	cut        one rotation of the lines: they form a ring, which is cut open somewhere
//	unit       on the empty board, a class P with some classes Q, R and S; on any other, one p
//	           with some q. Its subtotal is the weighted number of their solutions
//	step       one r at one cut of the rows: a dot product of two tallies
//	search     one set of fixed columns, with free columns wide enough to serve several cuts
//	slide      where a cut's free columns begin among the search's, in steps of two lines
//	ties       which of q, r and s are in the class P too, or in its partner, and so weigh less.
//	           For odd n only q can tie
//
// # An example
//
// Sets. This solution of size 6 has two light queens, L, and four dark ones.
//
//	    0 1 2 3 4 5
//	0   . D . . . .     p = {row 4}   q = {column 2}   light's fixed block
//	1   . . . L . .     r = {row 1}   s = {column 3}   light's free block
//	2   . . . . . D
//	3   D . . . . .     rows 3 and 5, columns 0 and 4   dark's fixed block
//	4   . . L . . .     rows 0 and 2, columns 1 and 5   dark's free block
//	5   . . . . D .
//
// Tallies. Keep those rows, and let q and s be any column. Light's two queens are three rows
// apart, so they are at peace unless they are three columns apart. Dark's four queens, on the
// columns that are left, fit in just one way.
//
//	light   s=1 3 5     dark   s=1 3 5
//	q=0       1 0 1     q=0      0 0 0
//	q=2       1 1 0     q=2      0 1 0
//	q=4       0 1 1     q=4      0 0 0
//
// The dot product is 1: the solution above is the only one with light rows 1 and 4.
//
// Cuts of the rows. Take the top row off, and put it at the bottom. That row was dark, so
// dark has a new shape and needs a new tally. But light's rows have only slid up. They are
// still three apart, so light's tally is the one above, and nothing is computed for it.
// The whole walk begins one cut before the picture:
//
//	rows, top first   light's tally   dark's tally   dot product   stands for
//	D D L D D L       new             new            0             p = {row 0}, r = {row 3}
//	D L D D L D       kept            new            1             p = {row 4}, r = {row 1}
//	L D D L D D       kept            new            0             p = {row 2}, r = {row 5}
//
// Had the top row been light, dark would have kept its tally. So each cut after the first
// costs one tally, not two. A move of one row also swaps even rows and odd ones. Turning the
// board upside down swaps them back and changes no tally, so the first and third lines stand
// for their mirror images. Three cuts have thus visited all three members of the class P.
//
// For odd n no mirror image swaps the parities, so the cut moves two rows at a time, one even
// and one odd. A colour keeps its tally only if neither is its own. Mirror images are then
// not visited at all, and count as a weight of 2.
//
// Cuts of the columns. With one queen in each block, light's entry depends only on s-q: it is 0
// where that is 3 or -3. So one search, with the fixed queen in one column and more free columns
// than the board has, finds the entries for several q at once. search.go goes on from here.
//
// # Invariant and cost
//
// A unit's subtotal is a weighted number of solutions, defined in docs/method.md by the sets
// alone. How tallies are shared never shows in it.
//
// On the empty board, symmetry leaves an eighth of the work. Sharing then leaves about a
// quarter of the entries to compute for even n, and six tenths for odd n. Time grows about
// thirty times for every two added to n.
package colour
