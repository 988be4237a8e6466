// Package parse reads boards from text. It reads all of an input in one notation, or refuses it and names the line.
//
//	bytes → text → sniff → one decoder → drafts → boards
//
// A scanner (scanner.go) turns bytes into text. The first line of data chooses a decoder (sniff.go), which knows
// nothing of the others. A line that the decoder does not take is passed over only if it cannot change the
// meaning (prose.go). Decoders give drafts, which are boards as they were written, and a builder settles
// their size, their base and their marks (build.go).
//
// Time is linear in the input. Memory is linear in the largest board, or in the largest value under a key.
package parse
