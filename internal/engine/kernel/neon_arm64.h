// What the NEON routines share.

// Instructions that Go's assembler lacks, by register number, the result last.
#define THREE(code, m, n, d) WORD $(code | m<<16 | n<<5 | d)
#define MUL_4S(m, n, d)    THREE(0x4ea09c00, m, n, d)
#define USHL_4S(by, n, d)  THREE(0x6ea04400, by, n, d) // a negative count shifts right
#define UMULL_2D(m, n, d)  THREE(0x2ea0c000, m, n, d)  // the two low lanes
#define UMULL2_2D(m, n, d) THREE(0x6ea0c000, m, n, d)  // the two high lanes
#define UADDLP_8H(n, d)    THREE(0x6e202800, 0, n, d)  // adds neighbouring bytes
#define UADALP_4S(n, d)    THREE(0x6e606800, 0, n, d)  // adds neighbouring halves to the result

#define STRIDE (4*const_stride)

// CLEAR(bits, v) is v &^= bits.
#define ZERO V31
#define CLEAR(bits, v) VBIT bits.B16, ZERO.B16, v.B16

// Appending chosen lanes to an array: a table gives the shuffle that moves them to the
// front. All four are stored, and the next store overwrites the unwanted ones.
// Each lane of LANE_CODES is the lane's bit, with its size in bytes from bit 4 up.
#define LANE_CODES V30
#define ORDERS R15
#define SET_UP_PACKING \
	VEOR  ZERO.B16, ZERO.B16, ZERO.B16                         \
	VMOVQ $0x0000004200000041, $0x0000004800000044, LANE_CODES \
	MOVD  $·packOrders(SB), ORDERS

// ALL_BUT turns a vector that is all ones in the lanes to drop into the shuffle that
// keeps the others, and sets bytes to their size. It uses R14.
#define ALL_BUT(drop, bytes) \
	VAND  LANE_CODES.B16, drop.B16, drop.B16 \
	VADDV drop.S4, drop                      \
	VMOV  drop.S[0], bytes                   \
	AND   $15, bytes, R14                    \
	ADD   R14<<4, ORDERS, R14                \
	VLD1  (R14), [drop.B16]                  \
	NEG   bytes>>4, bytes                    \
	ADD   $16, bytes

// PACK stores the kept lanes of v. It uses V29.
#define PACK(order, v, to) \
	VTBL  order.B16, [v.B16], V29.B16 \
	FMOVQ F29, to

// RESULT stores how many 32-bit items lie between an argument and a pointer.
#define RESULT(start, end, result) \
	MOVD start, R14   \
	SUB  R14, end     \
	LSR  $2, end      \
	MOVD end, result
