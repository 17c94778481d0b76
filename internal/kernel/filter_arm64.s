//go:build !purego

#include "textflag.h"

// The routine goes down strips of eight columns, with the strip's taps in
// V0-V17 and its bias in V18 and V19. R0 is the strip's offset in bytes.

#define LOAD(lo, hi) \
	VLD1.P (R7)(R3), [lo.S4, hi.S4]

#define TAP(lo, hi) \
	VLD1.P (R7)(R2), [V22.S4, V23.S4]; \
	VFMLA  lo.S4, V22.S4, V20.S4;      \
	VFMLA  hi.S4, V23.S4, V21.S4

// func filterNEON(y, x, taps Matrix)
TEXT ·filterNEON(SB), NOSPLIT, $0-144
	MOVD y_Stride+16(FP), R1
	MOVD x_Stride+64(FP), R2
	MOVD taps_Stride+112(FP), R3
	MOVD y_Cols+8(FP), R8
	LSL  $2, R1
	LSL  $2, R2
	LSL  $2, R3
	LSL  $2, R8
	MOVD ZR, R0

strip:
	MOVD taps_Data_base+120(FP), R7
	ADD  R0, R7
	LOAD(V0, V1)
	LOAD(V2, V3)
	LOAD(V4, V5)
	LOAD(V6, V7)
	LOAD(V8, V9)
	LOAD(V10, V11)
	LOAD(V12, V13)
	LOAD(V14, V15)
	LOAD(V16, V17)
	LOAD(V18, V19)
	MOVD y_Data_base+24(FP), R4
	MOVD x_Data_base+72(FP), R5
	ADD  R0, R4
	ADD  R0, R5
	MOVD y_Rows+0(FP), R6

row:
	VMOV V18.B16, V20.B16
	VMOV V19.B16, V21.B16
	MOVD R5, R7
	TAP(V0, V1)
	TAP(V2, V3)
	TAP(V4, V5)
	TAP(V6, V7)
	TAP(V8, V9)
	TAP(V10, V11)
	TAP(V12, V13)
	TAP(V14, V15)
	TAP(V16, V17)
	VST1.P [V20.S4, V21.S4], (R4)(R1)
	ADD  R2, R5
	SUB  $1, R6
	CBNZ R6, row

	ADD $32, R0
	CMP R8, R0
	BLT strip
	RET
