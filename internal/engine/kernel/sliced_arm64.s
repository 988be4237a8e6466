//go:build !purego

// The sliced tally and the dot product. See sliced_go.go and dot.go for the same routines in Go.

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// SIEVE_FOUR appends the lanes to keep of four placements, and adds the bits of the others to R11.
#define SIEVE_FOUR(shift) \
	VLD1.P 16(R2), [V0.S4]      \
	VLD1.P 16(R3), [V1.S4]      \
	USHL_4S(16, 0, 2)           \
	USHL_4S(17, 1, 3)           \
	VORR   V3.B16, V2.B16, V2.B16 \
	VCMTST V18.S4, V2.S4, V2.S4 \
	ALL_BUT(V2, R9)             \
	SUB    ORDERS, R14          \
	LSR    $4, R14              \
	ORR    R14<<shift, R11      \
	PACK(V2, V0, (R0))          \
	PACK(V2, V1, (R1))          \
	ADD    R9, R0               \
	ADD    R9, R1

TEXT ·sieveNEON(SB), NOSPLIT, $0-56
	MOVD  toRising+0(FP), R0
	MOVD  toFalling+8(FP), R1
	MOVD  rising+16(FP), R2
	MOVD  falling+24(FP), R3
	MOVD  count+32(FP), R4
	MOVD  up+40(FP), R5
	MOVD  sieved+48(FP), R6
	MOVD  R0, R7
	SET_UP_PACKING
	VLD2R (R5), [V16.S4, V17.S4]
	MOVD  $0x80000000, R5
	VDUP  R5, V18.S4

next:
	SUB    R7, R0, R11
	LSL    $6, R11
	SIEVE_FOUR(0)
	SIEVE_FOUR(4)
	MOVW.P R11, 4(R6)
	SUBS   $8, R4
	BGT    next
	RET

// SWAP exchanges the masked bits of v with those that lie so much higher.
#define SWAP(v, shift, mask) \
	VUSHR $shift, v.D2, V20.D2       \
	VEOR  v.B16, V20.B16, V20.B16    \
	VAND  mask.B16, V20.B16, V20.B16 \
	VEOR  V20.B16, v.B16, v.B16      \
	VSHL  $shift, V20.D2, V20.D2     \
	VEOR  V20.B16, v.B16, v.B16

// TURN transposes the 8 by 8 bits in each half of v.
#define TURN(v) \
	SWAP(v, 7, V21)  \
	SWAP(v, 14, V22) \
	SWAP(v, 28, V23)

// CELL leaves a cell's byte of planes 0 to 15 in low, and of the others in high.
#define CELL(low, high) \
	MOVWU.P 4(R2), R10                        \
	ADD     R10<<2, R1, R10                   \
	VLD4    (R10), [V16.B8, V17.B8, V18.B8, V19.B8] \
	VZIP1   V17.D2, V16.D2, low.D2            \
	VZIP1   V19.D2, V18.D2, high.D2           \
	TURN(low)                                 \
	TURN(high)

// The bytes of four cells are interleaved on the stack, and go from there to their planes.
TEXT ·sliceNEON(SB), NOSPLIT, $128-32
	MOVD  planes+0(FP), R0
	MOVD  word+8(FP), R1
	MOVD  cells+16(FP), R2
	MOVD  count+24(FP), R3
	VMOVQ $0x00aa00aa00aa00aa, $0x00aa00aa00aa00aa, V21
	VMOVQ $0x0000cccc0000cccc, $0x0000cccc0000cccc, V22
	VMOVQ $0x00000000f0f0f0f0, $0x00000000f0f0f0f0, V23

next:
	CELL(V0, V4)
	CELL(V1, V5)
	CELL(V2, V6)
	CELL(V3, V7)
	MOVD $interleaved-128(SP), R11
	ADD  $64, R11, R12
	VST4 [V0.B16, V1.B16, V2.B16, V3.B16], (R11)
	VST4 [V4.B16, V5.B16, V6.B16, V7.B16], (R12)
	MOVD R0, R12
	MOVD $const_Diagonals, R13

planes:
	LDPW.P 8(R11), (R4, R5)
	MOVW   R4, (R12)
	MOVW   R5, const_PlaneCells(R12)
	ADD    $(2*const_PlaneCells), R12
	SUBS   $2, R13
	BNE    planes

	ADD  $4, R0
	SUBS $4, R3
	BNE  next
	RET

// PLANE points a register at the plane that a slot names.
#define PLANE(slot, planes, to) \
	MOVHU slot, to \
	ADD   to<<3, planes, to

// EITHER unites the next layers at R10 and R11 in V0 and V1.
#define EITHER \
	VLD1.P 32(R10), [V0.B16, V1.B16] \
	VLD1.P 32(R11), [V2.B16, V3.B16] \
	VORR   V2.B16, V0.B16, V0.B16    \
	VORR   V3.B16, V1.B16, V1.B16

TEXT ·uniteNEON(SB), NOSPLIT, $0-32
	MOVD planes+0(FP), R0
	MOVD unions+8(FP), R1
	MOVD count+16(FP), R2
	MOVD layers+24(FP), R3

next:
	PLANE(Union_To(R1), R0, R12)
	PLANE(Union_A(R1), R0, R10)
	PLANE(Union_B(R1), R0, R11)
	MOVD R3, R4

layer:
	EITHER
	VST1.P [V0.B16, V1.B16], 32(R12)
	SUBS   $1, R4
	BNE    layer

	ADD  $Union__size, R1
	SUBS $1, R2
	BNE  next
	RET

// A run's counts start at all its lanes, and lose those in either plane of each term.
TEXT ·countNEON(SB), NOSPLIT, $0-72
	MOVD counts+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD planes+16(FP), R2
	MOVD terms+24(FP), R3
	MOVD lengths+32(FP), R4
	MOVD sets+40(FP), R5
	MOVD layers+48(FP), R6

run:
	MOVBU.P 1(R4), R7
	ADD     R7<<2, R3, R8 // R8: the end of the run's terms
	LSL     $3, R7
	MOVD    R0, R12
	MOVD    R2, R13
	MOVD    R6, R14

layer:
	VDUP R7, V4.B16
	VDUP R7, V5.B16
	MOVD R3, R9

term:
	PLANE(0(R9), R13, R10)
	PLANE(2(R9), R13, R11)
	EITHER
	VCNT V0.B16, V0.B16
	VCNT V1.B16, V1.B16
	VSUB V0.B16, V4.B16, V4.B16
	VSUB V1.B16, V5.B16, V5.B16
	ADD  $4, R9
	CMP  R8, R9
	BNE  term

	VST1.P [V4.B16, V5.B16], 32(R12)
	ADD    $32, R13
	SUBS   $1, R14
	BNE    layer

	MOVD R8, R3
	ADD  R1, R0
	SUBS $1, R5
	BNE  run
	RET

TEXT ·foldNEON(SB), NOSPLIT, $0-56
	MOVD table+0(FP), R0
	MOVD rows+8(FP), R1
	MOVD sets+16(FP), R2
	MOVD counts+24(FP), R3
	MOVD stride+32(FP), R4

run:
	MOVWU.P 4(R1), R5
	ADD     R5<<2, R0, R5
	MOVD    rounds+40(FP), R6
	MOVD    count+48(FP), R7

round:
	VLD1  (R6), [V0.B16, V1.B16]
	LDPW  Round_From(R6), (R10, R11)
	MOVWU Round_To(R6), R12
	ADD   R3, R10
	ADD   R3, R11
	ADD   R12<<2, R5, R12
	VLD1  (R10), [V2.B16]
	VLD1  (R11), [V3.B16]
	VLD1  (R12), [V4.S4, V5.S4]
	VTBL  V0.B16, [V2.B16], V0.B16
	VTBL  V1.B16, [V3.B16], V1.B16
	UADDLP_8H(0, 0)
	UADDLP_8H(1, 1)
	UADALP_4S(0, 4)
	UADALP_4S(1, 5)
	VST1  [V4.S4, V5.S4], (R12)
	ADD   $Round__size, R6
	SUBS  $1, R7
	BNE   round

	ADD  R4, R3
	SUBS $1, R2
	BNE  run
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
