//go:build !purego

#include "textflag.h"

// Both routines go down strips of eight columns, with the strip's taps or
// their gradients in Y0-Y8 and its bias in Y9. AX is the strip's first column.

// STRIDES turns the stride in R8 into bytes, and leaves 3, 5 and 7 times it in R9-R11.
#define STRIDES \
	SHLQ $2, R8;         \
	LEAQ (R8)(R8*2), R9;  \
	LEAQ (R8)(R8*4), R10; \
	LEAQ (R9)(R8*4), R11

// EACH_TAP applies a macro to each register and its row of the taps at BX, whose stride is R13.
#define EACH_TAP(do) \
	do(Y0); do(Y1); do(Y2); do(Y3); do(Y4); do(Y5); do(Y6); do(Y7); do(Y8); do(Y9)

#define LOAD(tap) \
	VMOVUPS (BX), tap; \
	LEAQ    (BX)(R13*4), BX

#define STORE(tap) \
	VMOVUPS tap, (BX); \
	LEAQ    (BX)(R13*4), BX

// func filterAVX2(y, x, taps Matrix)
TEXT ·filterAVX2(SB), NOSPLIT, $0-144
	MOVQ x_Stride+64(FP), R8
	STRIDES
	MOVQ y_Stride+16(FP), R12
	MOVQ taps_Stride+112(FP), R13
	XORQ AX, AX

strip:
	MOVQ taps_Data_base+120(FP), BX
	LEAQ (BX)(AX*4), BX
	EACH_TAP(LOAD)
	MOVQ y_Data_base+24(FP), DI
	MOVQ x_Data_base+72(FP), SI
	LEAQ (DI)(AX*4), DI
	LEAQ (SI)(AX*4), SI
	MOVQ y_Rows+0(FP), DX

row:
	// Two sums halve the chain of dependent additions.
	VMOVAPS     Y9, Y10
	VFMADD231PS (SI), Y0, Y10
	VMULPS      (SI)(R8*1), Y1, Y11
	VFMADD231PS (SI)(R8*2), Y2, Y10
	VFMADD231PS (SI)(R9*1), Y3, Y11
	VFMADD231PS (SI)(R8*4), Y4, Y10
	VFMADD231PS (SI)(R10*1), Y5, Y11
	VFMADD231PS (SI)(R9*2), Y6, Y10
	VFMADD231PS (SI)(R11*1), Y7, Y11
	VFMADD231PS (SI)(R8*8), Y8, Y10
	VADDPS      Y10, Y11, Y10
	VMOVUPS     Y10, (DI)
	ADDQ        R8, SI
	LEAQ        (DI)(R12*4), DI
	DECQ        DX
	JNZ         row

	ADDQ $8, AX
	CMPQ AX, y_Cols+8(FP)
	JLT  strip
	VZEROUPPER
	RET

// func filterGradientAVX2(dTaps, dy, x Matrix)
TEXT ·filterGradientAVX2(SB), NOSPLIT, $0-144
	MOVQ x_Stride+112(FP), R8
	STRIDES
	MOVQ dy_Stride+64(FP), R12
	MOVQ dTaps_Stride+16(FP), R13
	XORQ AX, AX

strip:
	MOVQ dTaps_Data_base+24(FP), CX
	LEAQ (CX)(AX*4), BX
	EACH_TAP(LOAD)
	MOVQ dy_Data_base+72(FP), DI
	MOVQ x_Data_base+120(FP), SI
	LEAQ (DI)(AX*4), DI
	LEAQ (SI)(AX*4), SI
	MOVQ dy_Rows+48(FP), DX

row:
	VMOVUPS     (DI), Y10
	VFMADD231PS (SI), Y10, Y0
	VFMADD231PS (SI)(R8*1), Y10, Y1
	VFMADD231PS (SI)(R8*2), Y10, Y2
	VFMADD231PS (SI)(R9*1), Y10, Y3
	VFMADD231PS (SI)(R8*4), Y10, Y4
	VFMADD231PS (SI)(R10*1), Y10, Y5
	VFMADD231PS (SI)(R9*2), Y10, Y6
	VFMADD231PS (SI)(R11*1), Y10, Y7
	VFMADD231PS (SI)(R8*8), Y10, Y8
	VADDPS      Y10, Y9, Y9
	ADDQ        R8, SI
	LEAQ        (DI)(R12*4), DI
	DECQ        DX
	JNZ         row

	LEAQ (CX)(AX*4), BX
	EACH_TAP(STORE)
	ADDQ $8, AX
	CMPQ AX, dTaps_Cols+8(FP)
	JLT  strip
	VZEROUPPER
	RET
