//go:build !purego

// The lister's pass, four states at a time. See lister.go for the same routine in Go.

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// V0 to V5 hold the words of the states: untried, down, left, right and the path.
#define APPEND(order, to) \
	ALL_BUT(order, R9)              \
	PACK(order, V0, (to))           \
	PACK(order, V1, (1*STRIDE)(to)) \
	PACK(order, V2, (2*STRIDE)(to)) \
	PACK(order, V3, (3*STRIDE)(to)) \
	PACK(order, V4, (4*STRIDE)(to)) \
	PACK(order, V5, (5*STRIDE)(to)) \
	ADD R9, to

// AHEAD reads a row's open squares, and its distance as a shift up and as a shift down.
#define AHEAD(open, up, down) \
	VLD2R.P 8(R3), [open.S4, up.S4] \
	VSUB    up.S4, ZERO.S4, down.S4

// SAFE leaves in V0 the safe squares of a row, and keeps the least in V7.
#define SAFE(open, up, down) \
	USHL_4S(down, 2, 8)         \
	USHL_4S(up, 3, 9)           \
	VORR  V9.B16, V8.B16, V8.B16 \
	VORR  V1.B16, V8.B16, V8.B16 \
	VMOV  open.B16, V0.B16       \
	CLEAR(V8, V0)                \
	VUMIN V0.S4, V7.S4, V7.S4

TEXT ·listStepNEON(SB), NOSPLIT, $0-48
	MOVD states+0(FP), R0
	MOVD count+8(FP), R1
	MOVD children+16(FP), R2
	MOVD ahead+24(FP), R3
	MOVD R0, R6
	SET_UP_PACKING
	AHEAD(V16, V17, V18)
	AHEAD(V19, V20, V21)
	AHEAD(V22, V23, V24)
	VMOVI $0xff, V25.B16

next:
	FMOVQ (R0), F0
	FMOVQ (1*STRIDE)(R0), F1
	FMOVQ (2*STRIDE)(R0), F2
	FMOVQ (3*STRIDE)(R0), F3
	FMOVQ (4*STRIDE)(R0), F4
	FMOVQ (5*STRIDE)(R0), F5

	// queen = untried & -untried; keep the states with more to try
	VSUB  V0.S4, ZERO.S4, V7.S4
	VAND  V0.B16, V7.B16, V7.B16
	VCMEQ V0.S4, V7.S4, V6.S4
	VEOR  V7.B16, V0.B16, V0.B16
	APPEND(V6, R6)

	// down |= queen;  left = (left | queen) >> 1;  right = (right | queen) << 1
	VORR  V7.B16, V1.B16, V1.B16
	VORR  V7.B16, V2.B16, V2.B16
	VORR  V7.B16, V3.B16, V3.B16
	VUSHR $1, V2.S4, V2.S4
	VSHL  $1, V3.S4, V3.S4

	// column = popcount(queen - 1), adding up the four bytes in the top one
	VADD  V25.S4, V7.S4, V8.S4
	VCNT  V8.B16, V8.B16
	VUSHR $7, V25.B16, V9.B16
	MUL_4S(9, 8, 8)
	VUSHR $24, V8.S4, V8.S4

	// path = path << 5 | column
	VSHL  $const_ColumnBits, V5.S4, V5.S4
	VUSRA $(32-const_ColumnBits), V4.S4, V5.S4
	VSHL  $const_ColumnBits, V4.S4, V4.S4
	VORR  V8.B16, V4.B16, V4.B16

	// The next row comes last, since it is what the child will try.
	SAFE(V22, 23, 24)
	SAFE(V19, 20, 21)
	SAFE(V16, 17, 18)
	VCMEQ ZERO.S4, V7.S4, V7.S4
	APPEND(V7, R2)

	ADD  $16, R0
	SUBS $4, R1
	BGT  next
	RESULT(states+0(FP), R6, kept+32(FP))
	RESULT(children+16(FP), R2, born+40(FP))
	RET
