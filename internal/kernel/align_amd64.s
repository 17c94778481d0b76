//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each byte of a register belongs to another comparison with the same query.

#define SPREAD(value, x, y) \
	MOVL         value, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTB x, y

// LOOK_UP turns the letters in Y0 into their scores. Those of letters 0-15 are in
// Y2 and those of 16-31 in Y3. A shuffle gives 0 for an index with its top bit set.
#define LOOK_UP \
	VPSUBB   Y14, Y0, Y1; \
	VPADDUSB Y15, Y0, Y0; \
	VPSHUFB  Y0, Y2, Y0;  \
	VPSHUFB  Y1, Y3, Y1;  \
	VPOR     Y1, Y0, Y0

#define PREPARE_LOOK_UP \
	SPREAD($16, X14, Y14); \
	SPREAD($0x70, X15, Y15)

// ROW leaves in a register the offset of a letter's row of substitutions.
#define ROW(letter, offset) \
	MOVBLZX letter, offset; \
	ANDL    $31, offset;    \
	SHLL    $5, offset

// The order that reverses the second half of a window.
DATA inward<>+0(SB)/8, $0x0706050403020100
DATA inward<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA inward<>+16(SB)/8, $0x08090a0b0c0d0e0f
DATA inward<>+24(SB)/8, $0x0001020304050607
GLOBL inward<>(SB), RODATA|NOPTR, $32

#define WEAVE_PAIR(j, from, to) \
	VMOVDQU    (32*j)(from), Y0;            \
	VPUNPCKLBW (32*j+256)(from), Y0, Y1;    \
	VPUNPCKHBW (32*j+256)(from), Y0, Y0;    \
	VMOVDQU    Y1, (64*j)(to);              \
	VMOVDQU    Y0, (64*j+32)(to)

// WEAVE interleaves the first eight of 16 rows with the last. Done four times, it transposes them.
#define WEAVE(from, to) \
	WEAVE_PAIR(0, from, to); WEAVE_PAIR(1, from, to); WEAVE_PAIR(2, from, to); WEAVE_PAIR(3, from, to); \
	WEAVE_PAIR(4, from, to); WEAVE_PAIR(5, from, to); WEAVE_PAIR(6, from, to); WEAVE_PAIR(7, from, to)

// func windowsAVX2(scores []int16, query *Window, text []uint8, centres []int32, s *Substitutions, start int8)
//
// R10 and R11 point to two buffers of 16 rows, and Y4 holds the sums of both halves.
TEXT ·windowsAVX2(SB), 0, $1056-89
	MOVQ         scores_base+0(FP), DI
	MOVQ         scores_len+8(FP), DX
	MOVQ         query+24(FP), R12
	MOVQ         text_base+32(FP), R8
	MOVQ         centres_base+56(FP), SI
	MOVQ         s+80(FP), R9
	LEAQ         31(SP), R10
	ANDQ         $-32, R10
	LEAQ         512(R10), R11
	PREPARE_LOOK_UP
	MOVBLZX      start+88(FP), BX
	SPREAD(BX, X13, Y13)
	VMOVDQU      inward<>(SB), Y12

windows:
	XORQ CX, CX

gather:
	MOVLQSX (SI), AX
	VMOVDQU -const_WindowReach(R8)(AX*1), Y0
	VPSHUFB Y12, Y0, Y0
	VMOVDQU Y0, (R10)(CX*1)
	ADDQ    $4, SI
	ADDQ    $32, CX
	CMPQ    CX, $512
	JLT     gather

	WEAVE(R10, R11)
	WEAVE(R11, R10)
	WEAVE(R10, R11)
	WEAVE(R11, R10)
	VMOVDQA Y13, Y4
	MOVQ    R10, R13
	MOVQ    R12, CX
	LEAQ    31(R12), R14

place:
	ROW((CX), AX)
	ROW((R14), BX)
	VMOVDQU     (R9)(AX*1), X2
	VMOVDQU     16(R9)(AX*1), X3
	VINSERTI128 $1, (R9)(BX*1), Y2, Y2
	VINSERTI128 $1, 16(R9)(BX*1), Y3, Y3
	VMOVDQU     (R13), Y0
	LOOK_UP
	VPADDSB     Y0, Y4, Y4
	ADDQ        $32, R13
	INCQ        CX
	DECQ        R14
	CMPQ        CX, R14
	JLT         place

	VEXTRACTI128 $1, Y4, X0
	VPMOVSXBW    X0, Y0
	VPMOVSXBW    X4, Y4
	VPMOVSXBW    X13, Y1
	VPADDW       Y0, Y4, Y4
	VPSUBW       Y1, Y4, Y4
	VPSUBW       Y1, Y4, Y4
	VMOVDQU      Y4, (DI)
	ADDQ         $32, DI
	SUBQ         $const_windowLanes, DX
	JGT          windows
	VZEROUPPER
	RET

// GAP opens a gap after score, or extends the one so far. Y12 and Y13 are the costs.
#define GAP(score, soFar, gap) \
	VPSUBSB Y12, score, Y1; \
	VPMAXSB soFar, Y1, Y1;  \
	VPSUBSB Y13, Y1, gap

// func bandsAVX2(best *bandLanes, query []uint8, columns []bandLanes, s *Substitutions, g Gaps)
//
// Zero is -128, in Y11, so that saturation keeps a score from falling below it.
// R10 points to the last row's scores, and R11 to its gaps.
TEXT ·bandsAVX2(SB), 0, $2720-66
	MOVQ    query_base+8(FP), SI
	MOVQ    query_len+16(FP), DX
	MOVQ    columns_base+32(FP), R8
	MOVQ    s+56(FP), R9
	LEAQ    31(SP), R10
	ANDQ    $-32, R10
	LEAQ    (32*const_bandWidth+32)(R10), R11
	PREPARE_LOOK_UP
	MOVBLZX g_Open+64(FP), BX
	SPREAD(BX, X12, Y12)
	MOVBLZX g_Extend+65(FP), BX
	SPREAD(BX, X13, Y13)
	SPREAD($0x80, X11, Y11)
	VMOVDQA Y11, Y10 // the best
	XORQ    CX, CX

clear:
	VMOVDQU Y11, (R10)(CX*1)
	VMOVDQU Y11, (R11)(CX*1)
	ADDQ    $32, CX
	CMPQ    CX, $(32*const_bandWidth)
	JLE     clear

row:
	ROW((SI), AX)
	VBROADCASTI128 (R9)(AX*1), Y2
	VBROADCASTI128 16(R9)(AX*1), Y3
	VMOVDQA        Y11, Y4 // the score
	VMOVDQA        Y11, Y5 // with a gap across
	XORQ           CX, CX

cell:
	VMOVDQU (R8)(CX*1), Y0
	LOOK_UP
	VPADDSB (R10)(CX*1), Y0, Y0
	VMOVDQU 32(R10)(CX*1), Y6
	GAP(Y6, 32(R11)(CX*1), Y6)
	VMOVDQU Y6, (R11)(CX*1)
	VPMAXSB Y6, Y0, Y0
	GAP(Y4, Y5, Y5)
	VPMAXSB Y5, Y0, Y4
	VMOVDQU Y4, (R10)(CX*1)
	VPMAXSB Y4, Y10, Y10
	ADDQ    $32, CX
	CMPQ    CX, $(32*const_bandWidth)
	JLT     cell

	ADDQ $32, R8
	INCQ SI
	DECQ DX
	JNZ  row

	MOVQ    best+0(FP), DI
	VPXOR   Y11, Y10, Y10
	VMOVDQU Y10, (DI)
	VZEROUPPER
	RET
