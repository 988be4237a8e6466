//go:build !purego

// The sliced tally and the dot product. See sliced.go and dot.go for the same routines in Go.

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// LANES reads into two registers the lanes at R1 plus the slot at an offset from R2.
#define LANES(offset, a, b) \
	MOVHU offset(R2), R10 \
	ADD   R1, R10         \
	VLD1  (R10), [a.B16, b.B16]

// MEET intersects V0 and V1 with the lanes at a slot.
#define MEET(offset) \
	LANES(offset, V2, V3)       \
	VAND V2.B16, V0.B16, V0.B16 \
	VAND V3.B16, V1.B16, V1.B16

TEXT ·intersectNEON(SB), NOSPLIT, $0-32
	MOVD to+0(FP), R0
	MOVD from+8(FP), R1
	MOVD pairs+16(FP), R2
	MOVD count+24(FP), R3

next:
	LANES(0, V0, V1)
	MEET(2)
	VST1.P [V0.B16, V1.B16], 32(R0)
	ADD    $4, R2
	SUBS   $1, R3
	BNE    next
	RET

// COUNT adds to each byte of V4 and V5 the lanes in which three slots meet.
#define COUNT(a, b, c) \
	LANES(a, V0, V1)            \
	MEET(b)                     \
	MEET(c)                     \
	VCNT V0.B16, V0.B16         \
	VCNT V1.B16, V1.B16         \
	VADD V0.B16, V4.B16, V4.B16 \
	VADD V1.B16, V5.B16, V5.B16

TEXT ·countLanesNEON(SB), NOSPLIT, $0-40
	MOVD sums+0(FP), R0
	MOVD stride+8(FP), R4
	MOVD slots+16(FP), R1
	MOVD quartets+24(FP), R2
	MOVD count+32(FP), R3
	LSL  $6, R4

next:
	VEOR V4.B16, V4.B16, V4.B16
	VEOR V5.B16, V5.B16, V5.B16
	COUNT(0, 2, 4)
	COUNT(6, 8, 10)
	COUNT(12, 14, 16)
	COUNT(18, 20, 22)

	// The sums of the even bytes come first, and then those of the odd ones.
	VUZP1   V5.B16, V4.B16, V0.B16
	VUZP2   V5.B16, V4.B16, V1.B16
	MOVWU   Quartet_Sums(R2), R10
	MADD    R4, R0, R10, R10
	VLD1    (R10), [V4.H8, V5.H8, V6.H8, V7.H8]
	VUADDW  V0.B8, V4.H8, V4.H8
	VUADDW2 V0.B16, V5.H8, V5.H8
	VUADDW  V1.B8, V6.H8, V6.H8
	VUADDW2 V1.B16, V7.H8, V7.H8
	VST1    [V4.H8, V5.H8, V6.H8, V7.H8], (R10)
	ADD     $Quartet__size, R2
	SUBS    $1, R3
	BNE     next
	RET

#define TOTAL(v, result) \
	VMOV v.D[0], R0 \
	VMOV v.D[1], R1 \
	ADD  R1, R0     \
	MOVD R0, result

// sum += product;  highs += product >> 32
TEXT ·dotNEON(SB), NOSPLIT, $0-40
	MOVD a+0(FP), R0
	MOVD b+8(FP), R1
	MOVD count+16(FP), R2
	VEOR V4.B16, V4.B16, V4.B16
	VEOR V5.B16, V5.B16, V5.B16

next:
	VLD1.P 16(R0), [V0.S4]
	VLD1.P 16(R1), [V1.S4]
	UMULL_2D(0, 1, 2)
	UMULL2_2D(0, 1, 3)
	VADD   V2.D2, V4.D2, V4.D2
	VADD   V3.D2, V4.D2, V4.D2
	VUSRA  $32, V2.D2, V5.D2
	VUSRA  $32, V3.D2, V5.D2
	SUBS   $4, R2
	BNE    next
	TOTAL(V4, sum+24(FP))
	TOTAL(V5, highs+32(FP))
	RET
