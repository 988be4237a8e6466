// Package notation reads and writes N-Queens boards as text.
//
// A [Reader] finds the notation by itself: grids plain, ruled or labelled, spreadsheets, the
// lists that programming languages print, columns, pairs, chess names, FEN, and the instance
// files of CSPLib, ASP, MiniZinc and PyCSP3. Where the text allows more than one reading, it
// says which it took in [Reader.Notes], or refuses with a [ReadError]; [Options] settle it.
// [ReadBoard] reads an input that holds one board.
//
// A [Writer] writes boards in one [Format]. All but SVG and DIMACS can be read back.
package notation
