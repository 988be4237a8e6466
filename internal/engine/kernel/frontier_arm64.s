//go:build !purego

// The frontier's passes, four states at a time. See frontier.go for the idea and
// step.go for the same routines in Go.

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// PATTERNS reads the word's patterns at R5 into V4 for its low field and V5 for its high one.
#define PATTERNS \
	VLD1R (R5), [V2.S4]            \
	ADD   $patterns_down, R5, R14  \
	VLD1R (R14), [V3.S4]           \
	VTRN1 V2.H8, V3.H8, V4.H8      \
	VTRN2 V2.H8, V3.H8, V5.H8

// TAKE_QUEEN reads the untried columns in V0 and leaves the lowest in V1. V0 becomes
// the order of the states to keep, and R9 their size.
#define TAKE_QUEEN \
	VSUB  V0.S4, ZERO.S4, V1.S4  \
	VAND  V0.B16, V1.B16, V1.B16 \
	VCMEQ V0.S4, V1.S4, V0.S4    \
	ALL_BUT(V0, R9)

// R0 reads states, R2 writes children, and R6 writes the states that are kept.
// The stack holds the patterns, and the children until it is known which of them live.
TEXT ·stepNEON(SB), 0, $432-56
	MOVD states+0(FP), R0
	MOVD count+8(FP), R1
	MOVD children+16(FP), R2
	MOVD clears+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD R0, R6
	SET_UP_PACKING
	LSR  $1, R4, R7
	MOVD $STRIDE, R8
	MUL  R8, R7              // R7: the offset of the top word
	AND  $1, R4, R8
	LSL  $4, R8
	VDUP R8, V20.S4          // V20, V21: the shifts to and from the untried field
	VSUB V20.S4, ZERO.S4, V21.S4
	MOVD $0xffff, R8
	VDUP R8, V22.S4
	ADD  $1, R4
	LSR  $1, R4              // R4: the words of a child
	MOVD R3, R5
	MOVD $spread-432(SP), R3
	MOVD R3, R12
	MOVD R4, R13

spread:
	PATTERNS
	VST1.P [V4.S4, V5.S4], 32(R12)
	ADD    $4, R5
	SUBS   $1, R13
	BNE    spread

next:
	ADD  R7, R0, R10
	VLD1 (R10), [V6.S4]
	USHL_4S(21, 6, 0)
	VAND V22.B16, V0.B16, V0.B16
	TAKE_QUEEN
	USHL_4S(20, 1, 7)
	VEOR V7.B16, V6.B16, V6.B16 // V6: the top word without the queen
	VSHL $16, V1.S4, V8.S4
	VORR V1.B16, V8.B16, V8.B16 // V8: the least of each half so far
	MOVD R0, R10
	MOVD R6, R11
	MOVD $waiting-144(SP), R12
	MOVD R4, R13
	MOVD R3, R5

place:
	// child = state &^ (queen × pattern >> 16), for each field
	VLD1   (R10), [V7.S4]
	PACK(V0, V7, (R11))
	VLD1.P 32(R5), [V4.S4, V5.S4]
	MUL_4S(1, 4, 4)
	MUL_4S(1, 5, 5)
	VSRI   $16, V4.S4, V5.S4
	CLEAR(V5, V7)
	VUMIN  V7.H8, V8.H8, V8.H8
	VST1.P [V7.S4], 16(R12)
	ADD    $STRIDE, R10
	ADD    $STRIDE, R11
	SUBS   $1, R13
	BNE    place
	ADD    R7, R6, R11
	PACK(V0, V6, (R11))
	ADD    R9, R6

	VCMEQ  ZERO.H8, V8.H8, V8.H8
	VCMTST V8.S4, V8.S4, V8.S4
	ALL_BUT(V8, R9)
	MOVD   R2, R11
	MOVD   $waiting-144(SP), R12
	MOVD   R4, R13

append:
	VLD1.P 16(R12), [V7.S4]
	PACK(V8, V7, (R11))
	ADD    $STRIDE, R11
	SUBS   $1, R13
	BNE    append
	ADD    R9, R2

	ADD  $16, R0
	SUBS $4, R1
	BGT  next
	RESULT(states+0(FP), R6, kept+40(FP))
	RESULT(children+16(FP), R2, born+48(FP))
	RET

#define TALLY(half) \
	VMOV  V7.H[half], R10  \
	MOVWU (R2)(R10<<2), R11 \
	ADD   $1, R11          \
	MOVW  R11, (R2)(R10<<2)

TEXT ·lastStepNEON(SB), NOSPLIT, $0-48
	MOVD states+0(FP), R0
	MOVD count+8(FP), R1
	MOVD table+16(FP), R2
	MOVD clears+24(FP), R5
	MOVD R0, R6
	SET_UP_PACKING
	PATTERNS

next:
	VLD1.P 16(R0), [V7.S4]
	VUSHR  $16, V7.S4, V0.S4
	TAKE_QUEEN
	VSHL   $16, V1.S4, V6.S4
	VEOR   V7.B16, V6.B16, V6.B16
	PACK(V0, V6, (R6))
	ADD    R9, R6

	// The lanes past count are zero, and fall on the scratch entry.
	MUL_4S(1, 4, 1)
	VUSHR $16, V1.S4, V1.S4
	CLEAR(V1, V7)
	TALLY(0)
	TALLY(2)
	TALLY(4)
	TALLY(6)
	SUBS  $4, R1
	BGT   next
	RESULT(states+0(FP), R6, kept+32(FP))
	MOVD  count+8(FP), R1
	MOVD  R1, born+40(FP)
	RET

// SHIFTS reads a field's three shifts at R5, and negates those that go down.
#define SHIFTS(a, b, c) \
	VLD3R.P 12(R5), [a.S4, b.S4, c.S4] \
	VSUB    b.S4, ZERO.S4, b.S4        \
	VSUB    c.S4, ZERO.S4, c.S4

// state[w] = open[w] &^ (attacked(2w) & 0xffff | attacked(2w+1) << 16)
TEXT ·startNEON(SB), NOSPLIT, $0-48
	MOVD states+0(FP), R0
	MOVD how+32(FP), R4
	MOVD words+40(FP), R6
	ADD  $start_shifts, R4, R5
	VEOR ZERO.B16, ZERO.B16, ZERO.B16

word:
	VLD1R.P 4(R4), [V16.S4]
	SHIFTS(V17, V18, V19)
	SHIFTS(V20, V21, V22)
	MOVD    count+8(FP), R1
	MOVD    rising+16(FP), R2
	MOVD    falling+24(FP), R3
	MOVD    R0, R7

next:
	VLD1.P 16(R2), [V0.S4]
	VLD1.P 16(R3), [V1.S4]
	USHL_4S(17, 0, 2)
	USHL_4S(18, 2, 2)
	USHL_4S(19, 1, 3)
	VORR   V3.B16, V2.B16, V2.B16
	USHL_4S(20, 0, 4)
	USHL_4S(21, 4, 4)
	USHL_4S(22, 1, 5)
	VORR   V5.B16, V4.B16, V4.B16
	VTRN1  V4.H8, V2.H8, V2.H8
	VMOV   V16.B16, V3.B16
	CLEAR(V2, V3)
	VST1.P [V3.S4], 16(R7)
	SUBS   $4, R1
	BGT    next

	ADD  $STRIDE, R0
	SUBS $1, R6
	BNE  word
	RET
