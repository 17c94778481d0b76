//go:build !purego

#include "textflag.h"

// A tile of 6×16 sums lives in Y0-Y11, a row of b in Y12 and Y13.

#define ZERO(lo, hi) \
	VXORPS lo, lo, lo; \
	VXORPS hi, hi, hi

#define ACCUMULATE(element, spread, lo, hi) \
	VBROADCASTSS element, spread; \
	VFMADD231PS  Y12, spread, lo; \
	VFMADD231PS  Y13, spread, hi

// STORE finishes one row of the tile, and the call if that row was the last.
#define STORE(lo, hi) \
	VADDPS  (R14), lo, lo;   \
	VADDPS  32(R14), hi, hi; \
	VMOVUPS lo, (R13);       \
	VMOVUPS hi, 32(R13);     \
	LEAQ    (R13)(AX*4), R13; \
	LEAQ    (R14)(BX*4), R14; \
	DECQ    DX;              \
	JZ      done

// CLAMP points a row that the last tile lacks at the tile's first row.
#define CLAMP(row, offset) \
	CMPQ    DX, $row; \
	CMOVQLE AX, offset

// func panelAVX2(c, start, b Matrix, a []float32, rowStep, depthStep int)
TEXT ·panelAVX2(SB), NOSPLIT, $0-184
	MOVQ c_Rows+0(FP), DX
	MOVQ c_Data_base+24(FP), R13
	MOVQ start_Data_base+72(FP), R14
	MOVQ b_Stride+112(FP), DI
	MOVQ a_base+144(FP), R15
	MOVQ depthStep+176(FP), SI
	SHLQ $2, DI
	SHLQ $2, SI

	// R8-R12 are the offsets of the tile's rows 1-5 in a.
	MOVQ rowStep+168(FP), R8
	LEAQ (R8)(R8*1), R9
	LEAQ (R8)(R8*2), R10
	LEAQ (R9)(R9*1), R11
	LEAQ (R8)(R8*4), R12

tile:
	CMPQ DX, $6
	JGE  whole
	XORQ AX, AX
	CLAMP(1, R8)
	CLAMP(2, R9)
	CLAMP(3, R10)
	CLAMP(4, R11)
	CLAMP(5, R12)

whole:
	ZERO(Y0, Y1)
	ZERO(Y2, Y3)
	ZERO(Y4, Y5)
	ZERO(Y6, Y7)
	ZERO(Y8, Y9)
	ZERO(Y10, Y11)
	MOVQ R15, AX
	MOVQ b_Data_base+120(FP), BX
	MOVQ b_Rows+96(FP), CX
	PCALIGN $32

depth:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	ACCUMULATE((AX), Y14, Y0, Y1)
	ACCUMULATE((AX)(R8*4), Y15, Y2, Y3)
	ACCUMULATE((AX)(R9*4), Y14, Y4, Y5)
	ACCUMULATE((AX)(R10*4), Y15, Y6, Y7)
	ACCUMULATE((AX)(R11*4), Y14, Y8, Y9)
	ACCUMULATE((AX)(R12*4), Y15, Y10, Y11)
	ADDQ SI, AX
	ADDQ DI, BX
	DECQ CX
	JNZ  depth

	MOVQ c_Stride+16(FP), AX
	MOVQ start_Stride+64(FP), BX
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	LEAQ (R15)(R10*8), R15
	JMP  tile

done:
	VZEROUPPER
	RET

#define SPIN(a, b, c) \
	VFMADD231PS Y12, Y13, a; \
	VFMADD231PS Y12, Y13, b; \
	VFMADD231PS Y12, Y13, c

// func spinAVX2(rounds int)
TEXT ·spinAVX2(SB), NOSPLIT, $0-8
	MOVQ rounds+0(FP), CX
	VZEROALL

round:
	SPIN(Y0, Y1, Y2)
	SPIN(Y3, Y4, Y5)
	SPIN(Y6, Y7, Y8)
	SPIN(Y9, Y10, Y11)
	DECQ CX
	JNZ  round
	VZEROUPPER
	RET
