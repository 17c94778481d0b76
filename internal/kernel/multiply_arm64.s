//go:build !purego

#include "textflag.h"

// A tile of 6×16 sums lives in V0-V23, a row of b in V24-V27.
// R10-R15 point into the tile's rows of a, and R0 counts the rows left.

// BEGIN loads a row's starting values and finds its row of a. Rows that the
// last tile lacks repeat its last row, and are never stored.
#define BEGIN(row, pointer, s0, s1, s2, s3) \
	VLD1 (R2), [s0.S4, s1.S4, s2.S4, s3.S4]; \
	MOVD R3, pointer;     \
	CMP  $(row+1), R0;    \
	CSEL GT, R5, ZR, R16; \
	CSEL GT, R6, ZR, R17; \
	ADD  R16, R2;         \
	ADD  R17, R3

#define ACCUMULATE(pointer, spread, s0, s1, s2, s3) \
	VLD1R.P (pointer)(R7), [spread.S4]; \
	VFMLA   V24.S4, spread.S4, s0.S4;   \
	VFMLA   V25.S4, spread.S4, s1.S4;   \
	VFMLA   V26.S4, spread.S4, s2.S4;   \
	VFMLA   V27.S4, spread.S4, s3.S4

// STORE finishes one row of the tile, and the call if that row was the last.
#define STORE(s0, s1, s2, s3) \
	VST1.P [s0.S4, s1.S4, s2.S4, s3.S4], (R1)(R4); \
	SUB    $1, R0; \
	CBZ    R0, done

// func panelNEON(c, start, b Matrix, a []float32, rowStep, depthStep int)
TEXT ·panelNEON(SB), NOSPLIT, $0-184
	MOVD c_Rows+0(FP), R0
	MOVD c_Data_base+24(FP), R1
	MOVD start_Data_base+72(FP), R2
	MOVD a_base+144(FP), R3
	MOVD c_Stride+16(FP), R4
	MOVD start_Stride+64(FP), R5
	MOVD rowStep+168(FP), R6
	MOVD depthStep+176(FP), R7
	MOVD b_Stride+112(FP), R8
	LSL  $2, R4
	LSL  $2, R5
	LSL  $2, R6
	LSL  $2, R7
	LSL  $2, R8

tile:
	BEGIN(0, R10, V0, V1, V2, V3)
	BEGIN(1, R11, V4, V5, V6, V7)
	BEGIN(2, R12, V8, V9, V10, V11)
	BEGIN(3, R13, V12, V13, V14, V15)
	BEGIN(4, R14, V16, V17, V18, V19)
	BEGIN(5, R15, V20, V21, V22, V23)
	MOVD b_Data_base+120(FP), R9
	MOVD b_Rows+96(FP), R16

depth:
	VLD1.P (R9)(R8), [V24.S4, V25.S4, V26.S4, V27.S4]
	ACCUMULATE(R10, V28, V0, V1, V2, V3)
	ACCUMULATE(R11, V29, V4, V5, V6, V7)
	ACCUMULATE(R12, V30, V8, V9, V10, V11)
	ACCUMULATE(R13, V31, V12, V13, V14, V15)
	ACCUMULATE(R14, V28, V16, V17, V18, V19)
	ACCUMULATE(R15, V29, V20, V21, V22, V23)
	SUB  $1, R16
	CBNZ R16, depth

	STORE(V0, V1, V2, V3)
	STORE(V4, V5, V6, V7)
	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)
	STORE(V16, V17, V18, V19)
	STORE(V20, V21, V22, V23)
	B tile

done:
	RET

#define SPIN(s0, s1, s2, s3) \
	VFMLA V24.S4, V24.S4, s0.S4; \
	VFMLA V24.S4, V24.S4, s1.S4; \
	VFMLA V24.S4, V24.S4, s2.S4; \
	VFMLA V24.S4, V24.S4, s3.S4

// func spinNEON(rounds int)
TEXT ·spinNEON(SB), NOSPLIT, $0-8
	MOVD rounds+0(FP), R0
	VEOR V24.B16, V24.B16, V24.B16

round:
	SPIN(V0, V1, V2, V3)
	SPIN(V4, V5, V6, V7)
	SPIN(V8, V9, V10, V11)
	SPIN(V12, V13, V14, V15)
	SPIN(V16, V17, V18, V19)
	SPIN(V20, V21, V22, V23)
	SUB  $1, R0
	CBNZ R0, round
	RET
