//go:build !purego

#include "textflag.h"

// Both routines go through strips of eight columns, with the strip's running
// value in Y0. AX is the strip's first column, R14 the first row, R15 the
// step between rows in bytes per unit of stride, and DX the rows left.

DATA constants<>+0(SB)/4, $1.0
DATA constants<>+4(SB)/4, $0.5
DATA constants<>+8(SB)/4, $4.0
GLOBL constants<>(SB), RODATA|NOPTR, $12

#define BEGIN(rows, reverse) \
	VBROADCASTSS constants<>+0(SB), Y14; \
	VBROADCASTSS constants<>+4(SB), Y13; \
	XORQ         AX, AX;       \
	XORQ         R14, R14;     \
	MOVQ         $4, R15;      \
	CMPB         reverse, $0;  \
	JEQ          strip;        \
	MOVQ         rows, R14;    \
	DECQ         R14;          \
	NEGQ         R15

#define FIRST_ROW(data, stride, pointer) \
	MOVQ  stride, BX;    \
	IMULQ R14, BX;       \
	ADDQ  AX, BX;        \
	MOVQ  data, pointer; \
	LEAQ  (pointer)(BX*4), pointer

#define NEXT_ROW(stride, pointer) \
	MOVQ  stride, BX; \
	IMULQ R15, BX;    \
	ADDQ  BX, pointer

// SIGMOID leaves z in Y1 and 1/(2√(1+g²)) in Y2.
#define SIGMOID(gate) \
	VMOVUPS     (gate), Y1;  \
	VMOVAPS     Y14, Y2;     \
	VFMADD231PS Y1, Y1, Y2;  \
	VSQRTPS     Y2, Y2;      \
	VDIVPS      Y2, Y13, Y2; \
	VFMADD213PS Y13, Y2, Y1

// func scanAVX2(y, value, gate Matrix, reverse bool)
TEXT ·scanAVX2(SB), NOSPLIT, $0-145
	BEGIN(y_Rows+0(FP), reverse+144(FP))

strip:
	FIRST_ROW(y_Data_base+24(FP), y_Stride+16(FP), DI)
	FIRST_ROW(value_Data_base+72(FP), value_Stride+64(FP), R8)
	FIRST_ROW(gate_Data_base+120(FP), gate_Stride+112(FP), R9)
	MOVQ   y_Rows+0(FP), DX
	VXORPS Y0, Y0, Y0

row:
	SIGMOID(R9)
	VMOVUPS     (R8), Y3
	VSUBPS      Y0, Y3, Y3
	VFMADD231PS Y1, Y3, Y0
	VMOVUPS     Y0, (DI)
	NEXT_ROW(y_Stride+16(FP), DI)
	NEXT_ROW(value_Stride+64(FP), R8)
	NEXT_ROW(gate_Stride+112(FP), R9)
	DECQ        DX
	JNZ         row

	ADDQ $8, AX
	CMPQ AX, y_Cols+8(FP)
	JLT  strip
	VZEROUPPER
	RET

// func scanGradientAVX2(dValue, dGate, dy, y, value, gate Matrix, reverse bool)
TEXT ·scanGradientAVX2(SB), NOSPLIT, $0-289
	VBROADCASTSS constants<>+8(SB), Y12
	BEGIN(y_Rows+144(FP), reverse+288(FP))

strip:
	FIRST_ROW(dValue_Data_base+24(FP), dValue_Stride+16(FP), DI)
	FIRST_ROW(dGate_Data_base+72(FP), dGate_Stride+64(FP), SI)
	FIRST_ROW(dy_Data_base+120(FP), dy_Stride+112(FP), R8)
	FIRST_ROW(y_Data_base+168(FP), y_Stride+160(FP), R9)
	FIRST_ROW(value_Data_base+216(FP), value_Stride+208(FP), R10)
	FIRST_ROW(gate_Data_base+264(FP), gate_Stride+256(FP), R11)
	MOVQ   y_Rows+144(FP), DX
	VXORPS Y0, Y0, Y0

row:
	SIGMOID(R11)
	VADDPS  (R8), Y0, Y0
	VMULPS  Y0, Y1, Y1
	VSUBPS  Y1, Y0, Y0
	VMOVUPS (R10), Y3
	VSUBPS  (R9), Y3, Y3
	VMULPS  Y12, Y3, Y3
	VMULPS  Y2, Y3, Y3
	VMULPS  Y1, Y3, Y3
	VMOVUPS Y1, (DI)
	VMOVUPS Y3, (SI)
	NEXT_ROW(dValue_Stride+16(FP), DI)
	NEXT_ROW(dGate_Stride+64(FP), SI)
	NEXT_ROW(dy_Stride+112(FP), R8)
	NEXT_ROW(y_Stride+160(FP), R9)
	NEXT_ROW(value_Stride+208(FP), R10)
	NEXT_ROW(gate_Stride+256(FP), R11)
	DECQ    DX
	JNZ     row

	ADDQ $8, AX
	CMPQ AX, y_Cols+152(FP)
	JLT  strip
	VZEROUPPER
	RET
