//go:build !purego

#include "textflag.h"

// These routines go along each row, eight columns at a time.
// AX is the column, CX the number of columns and DX the rows left.

#define NEXT_COLUMNS(label) \
	ADDQ $8, AX; \
	CMPQ AX, CX; \
	JLT  label

#define NEXT_ROW(stride, pointer) \
	MOVQ stride, BX; \
	LEAQ (pointer)(BX*4), pointer

// func addScaledAVX2(dst, a, b Matrix, scale float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-148
	MOVQ         dst_Rows+0(FP), DX
	MOVQ         dst_Cols+8(FP), CX
	MOVQ         dst_Data_base+24(FP), DI
	MOVQ         a_Data_base+72(FP), R8
	MOVQ         b_Data_base+120(FP), R9
	VBROADCASTSS scale+144(FP), Y1

row:
	XORQ AX, AX

columns:
	VMOVUPS     (R8)(AX*4), Y0
	VFMADD231PS (R9)(AX*4), Y1, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	NEXT_COLUMNS(columns)
	NEXT_ROW(dst_Stride+16(FP), DI)
	NEXT_ROW(a_Stride+64(FP), R8)
	NEXT_ROW(b_Stride+112(FP), R9)
	DECQ DX
	JNZ  row
	VZEROUPPER
	RET

// func productAVX2(dst, a, b Matrix)
TEXT ·productAVX2(SB), NOSPLIT, $0-144
	MOVQ dst_Rows+0(FP), DX
	MOVQ dst_Cols+8(FP), CX
	MOVQ dst_Data_base+24(FP), DI
	MOVQ a_Data_base+72(FP), R8
	MOVQ b_Data_base+120(FP), R9

row:
	XORQ AX, AX

columns:
	VMOVUPS (R8)(AX*4), Y0
	VMULPS  (R9)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT_COLUMNS(columns)
	NEXT_ROW(dst_Stride+16(FP), DI)
	NEXT_ROW(a_Stride+64(FP), R8)
	NEXT_ROW(b_Stride+112(FP), R9)
	DECQ DX
	JNZ  row
	VZEROUPPER
	RET

// func gateAVX2(y, value, gate Matrix)
TEXT ·gateAVX2(SB), NOSPLIT, $0-144
	MOVQ   y_Rows+0(FP), DX
	MOVQ   y_Cols+8(FP), CX
	MOVQ   y_Data_base+24(FP), DI
	MOVQ   value_Data_base+72(FP), R8
	MOVQ   gate_Data_base+120(FP), R9
	VXORPS Y1, Y1, Y1

row:
	XORQ AX, AX

columns:
	VMAXPS  (R9)(AX*4), Y1, Y0
	VMULPS  (R8)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT_COLUMNS(columns)
	NEXT_ROW(y_Stride+16(FP), DI)
	NEXT_ROW(value_Stride+64(FP), R8)
	NEXT_ROW(gate_Stride+112(FP), R9)
	DECQ DX
	JNZ  row
	VZEROUPPER
	RET

// func gateGradientAVX2(dValue, dGate, dy, value, gate Matrix)
TEXT ·gateGradientAVX2(SB), NOSPLIT, $0-240
	MOVQ   dValue_Rows+0(FP), DX
	MOVQ   dValue_Cols+8(FP), CX
	MOVQ   dValue_Data_base+24(FP), DI
	MOVQ   dGate_Data_base+72(FP), SI
	MOVQ   dy_Data_base+120(FP), R8
	MOVQ   value_Data_base+168(FP), R9
	MOVQ   gate_Data_base+216(FP), R10
	VXORPS Y3, Y3, Y3

row:
	XORQ AX, AX

columns:
	VMOVUPS (R10)(AX*4), Y0
	VCMPPS  $1, Y0, Y3, Y1     // 0 < gate
	VANDPS  (R8)(AX*4), Y1, Y1
	VMULPS  Y0, Y1, Y0
	VMULPS  (R9)(AX*4), Y1, Y1
	VMOVUPS Y0, (DI)(AX*4)
	VMOVUPS Y1, (SI)(AX*4)
	NEXT_COLUMNS(columns)
	NEXT_ROW(dValue_Stride+16(FP), DI)
	NEXT_ROW(dGate_Stride+64(FP), SI)
	NEXT_ROW(dy_Stride+112(FP), R8)
	NEXT_ROW(value_Stride+160(FP), R9)
	NEXT_ROW(gate_Stride+208(FP), R10)
	DECQ DX
	JNZ  row
	VZEROUPPER
	RET

// MEAN_PRODUCT leaves in X0 the mean of a·b over a row. X5 holds the number of columns.
#define MEAN_PRODUCT(a, b) \
	VXORPS       Y0, Y0, Y0;          \
	VXORPS       Y1, Y1, Y1;          \
	XORQ         AX, AX;              \
products:                             \
	VMOVUPS      (a)(AX*4), Y2;       \
	VMOVUPS      32(a)(AX*4), Y3;     \
	VFMADD231PS  (b)(AX*4), Y2, Y0;   \
	VFMADD231PS  32(b)(AX*4), Y3, Y1; \
	ADDQ         $8, AX;              \
	NEXT_COLUMNS(products);           \
	VADDPS       Y1, Y0, Y0;          \
	VEXTRACTF128 $1, Y0, X1;          \
	VADDPS       X1, X0, X0;          \
	VMOVHLPS     X0, X0, X1;          \
	VADDPS       X1, X0, X0;          \
	VMOVSHDUP    X0, X1;              \
	VADDSS       X1, X0, X0;          \
	VDIVSS       X5, X0, X0

// func normaliseAVX2(y, x Matrix, scales []float32)
TEXT ·normaliseAVX2(SB), NOSPLIT, $0-120
	MOVQ       y_Rows+0(FP), DX
	MOVQ       y_Cols+8(FP), CX
	MOVQ       x_Data_base+72(FP), R8
	MOVQ       scales_base+96(FP), SI
	VCVTSI2SSQ CX, X5, X5
	VMOVSS     $(1e-5), X6            // normFloor
	VMOVSS     $(1.0), X7

	// All the scales come first, so that their long divisions overlap.
measure:
	MEAN_PRODUCT(R8, R8)
	VADDSS  X6, X0, X0
	VSQRTSS X0, X0, X0
	VDIVSS  X0, X7, X0
	VMOVSS  X0, (SI)
	ADDQ    $4, SI
	NEXT_ROW(x_Stride+64(FP), R8)
	DECQ    DX
	JNZ     measure

	MOVQ y_Rows+0(FP), DX
	MOVQ y_Data_base+24(FP), DI
	MOVQ x_Data_base+72(FP), R8
	MOVQ scales_base+96(FP), SI

row:
	VBROADCASTSS (SI), Y0
	XORQ         AX, AX

columns:
	VMULPS  (R8)(AX*4), Y0, Y1
	VMOVUPS Y1, (DI)(AX*4)
	NEXT_COLUMNS(columns)
	ADDQ    $4, SI
	NEXT_ROW(y_Stride+16(FP), DI)
	NEXT_ROW(x_Stride+64(FP), R8)
	DECQ    DX
	JNZ     row
	VZEROUPPER
	RET

// func normaliseGradientAVX2(dx, dy, y Matrix, scales []float32)
TEXT ·normaliseGradientAVX2(SB), NOSPLIT, $0-168
	MOVQ       dx_Rows+0(FP), DX
	MOVQ       dx_Cols+8(FP), CX
	MOVQ       dx_Data_base+24(FP), DI
	MOVQ       dy_Data_base+72(FP), R8
	MOVQ       y_Data_base+120(FP), R9
	MOVQ       scales_base+144(FP), SI
	VCVTSI2SSQ CX, X5, X5

row:
	MEAN_PRODUCT(R8, R9)
	VBROADCASTSS X0, Y0
	VBROADCASTSS (SI), Y1
	XORQ         AX, AX

columns:
	VMOVUPS      (R8)(AX*4), Y2
	VFNMADD231PS (R9)(AX*4), Y0, Y2
	VFMADD213PS  (DI)(AX*4), Y1, Y2
	VMOVUPS      Y2, (DI)(AX*4)
	NEXT_COLUMNS(columns)
	ADDQ         $4, SI
	NEXT_ROW(dx_Stride+16(FP), DI)
	NEXT_ROW(dy_Stride+64(FP), R8)
	NEXT_ROW(y_Stride+112(FP), R9)
	DECQ         DX
	JNZ          row
	VZEROUPPER
	RET
