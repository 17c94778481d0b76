//go:build !purego

#include "textflag.h"

// A tile of up to 6×16 sums lives in Y0-Y11, a row of b in Y12 and Y13.

#define ZERO(lo, hi) \
	VXORPS lo, lo, lo; \
	VXORPS hi, hi, hi

#define ZERO_SUMS \
	ZERO(Y0, Y1); ZERO(Y2, Y3); ZERO(Y4, Y5); ZERO(Y6, Y7); ZERO(Y8, Y9); ZERO(Y10, Y11)

#define ACCUMULATE(element, spread, lo, hi) \
	VBROADCASTSS element, spread; \
	VFMADD231PS  Y12, spread, lo; \
	VFMADD231PS  Y13, spread, hi

#define FOUR_ROWS \
	VMOVUPS (BX), Y12;                   \
	VMOVUPS 32(BX), Y13;                 \
	ACCUMULATE((AX), Y14, Y0, Y1);       \
	ACCUMULATE((AX)(R8*4), Y15, Y2, Y3); \
	ACCUMULATE((AX)(R9*4), Y14, Y4, Y5); \
	ACCUMULATE((AX)(R10*4), Y15, Y6, Y7)

#define NEXT_DEPTH(label) \
	ADDQ SI, AX; \
	ADDQ DI, BX; \
	DECQ CX;     \
	JNZ  label

// STORE finishes one row of the tile, and the panel if that row was the last.
#define STORE(lo, hi) \
	VADDPS  (R14), lo, lo;   \
	VADDPS  32(R14), hi, hi; \
	VMOVUPS lo, (R13);       \
	VMOVUPS hi, 32(R13);     \
	LEAQ    (R13)(AX*4), R13; \
	LEAQ    (R14)(BX*4), R14; \
	DECQ    DX;              \
	JZ      nextPanel

#define STORE_FOUR_ROWS \
	MOVQ c_Stride+16(FP), AX;     \
	MOVQ start_Stride+64(FP), BX; \
	STORE(Y0, Y1); STORE(Y2, Y3); STORE(Y4, Y5); STORE(Y6, Y7)

// CLAMP points a row that the last tile lacks at the tile's first row.
#define CLAMP(row, offset) \
	CMPQ    DX, $row; \
	CMOVQLE R11, offset

// func panelsAVX2(c, start, b Matrix, a []float32, rowStep, depthStep, panelStep int)
//
// The arguments themselves move on from panel to panel. DX is the rows left.
TEXT ·panelsAVX2(SB), NOSPLIT, $0-192
	MOVQ b_Stride+112(FP), DI
	MOVQ depthStep+176(FP), SI
	SHLQ $2, DI
	SHLQ $2, SI

panel:
	MOVQ c_Rows+0(FP), DX
	MOVQ c_Data_base+24(FP), R13
	MOVQ start_Data_base+72(FP), R14
	MOVQ a_base+144(FP), R15

	// R8-R12 are the offsets of the tile's rows 1-5 in a.
	MOVQ rowStep+168(FP), R8
	LEAQ (R8)(R8*1), R9
	LEAQ (R8)(R8*2), R10
	LEAQ (R9)(R9*1), R11
	LEAQ (R8)(R8*4), R12

tile:
	ZERO_SUMS
	MOVQ R15, AX
	MOVQ b_Data_base+120(FP), BX
	MOVQ b_Rows+96(FP), CX

	// Four rows are the fewest that hide the latency of a multiply-add. Tiles of
	// 4, 5 and 6 add up to any number from 8 on, so that a peptide wastes nothing.
	CMPQ DX, $13
	JEQ  five
	CMPQ DX, $10
	JGE  six
	CMPQ DX, $6
	JEQ  six
	CMPQ DX, $5
	JEQ  five
	CMPQ DX, $9
	JEQ  five
	XORQ R11, R11 // only tiles of four follow
	CLAMP(1, R8)
	CLAMP(2, R9)
	CLAMP(3, R10)
	PCALIGN $32

four:
	FOUR_ROWS
	NEXT_DEPTH(four)
	STORE_FOUR_ROWS
	LEAQ (R15)(R9*8), R15
	JMP  tile
	PCALIGN $32

five:
	FOUR_ROWS
	ACCUMULATE((AX)(R11*4), Y14, Y8, Y9)
	NEXT_DEPTH(five)
	STORE_FOUR_ROWS
	STORE(Y8, Y9)
	LEAQ (R15)(R12*4), R15
	JMP  tile
	PCALIGN $32

six:
	FOUR_ROWS
	ACCUMULATE((AX)(R11*4), Y14, Y8, Y9)
	ACCUMULATE((AX)(R12*4), Y15, Y10, Y11)
	NEXT_DEPTH(six)
	STORE_FOUR_ROWS
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	LEAQ (R15)(R10*8), R15
	JMP  tile

nextPanel:
	ADDQ $64, c_Data_base+24(FP)
	ADDQ $64, start_Data_base+72(FP)
	MOVQ panelStep+184(FP), AX
	SHLQ $2, AX
	ADDQ AX, b_Data_base+120(FP)
	SUBQ $16, c_Cols+8(FP)
	JGT  panel
	VZEROUPPER
	RET

#define ADD_PRODUCTS(lo, hi, at, next) \
	VFMADD231PS at, Y12, lo; \
	VFMADD231PS next, Y12, hi

#define FINISH(sum, offset) \
	VADDPS  offset(R14), sum, sum; \
	VMOVUPS sum, offset(R13)

// func sparseAVX2(c, start, a Matrix, b []float32)
//
// One row of sparseWidth sums lives in Y0-Y11. R15 is its row of a, of which R9
// marks what is not zero among the 64 elements from SI on. DI is the size of a panel.
TEXT ·sparseAVX2(SB), NOSPLIT, $0-168
	MOVQ   c_Rows+0(FP), DX
	MOVQ   c_Data_base+24(FP), R13
	MOVQ   start_Data_base+72(FP), R14
	MOVQ   a_Data_base+120(FP), R15
	MOVQ   a_Cols+104(FP), DI
	LEAQ   -8(DI), R12
	SHLQ   $6, DI
	LEAQ   (DI)(DI*2), R10
	LEAQ   (DI)(DI*4), R11
	VXORPS Y15, Y15, Y15

row:
	ZERO_SUMS
	XORQ SI, SI

word:
	XORQ R9, R9
	XORQ CX, CX

mark:
	// The row's last eight elements stand in for any that would pass its end.
	LEAQ      (SI)(CX*1), AX
	MOVQ      AX, BX
	CMPQ      AX, R12
	CMOVQGT   R12, BX
	VCMPPS    $4, (R15)(BX*4), Y15, Y13 // not equal
	VMOVMSKPS Y13, R8
	SUBQ      BX, AX
	SHRXQ     AX, R8, R8
	SHLXQ     CX, R8, R8
	ORQ       R8, R9
	ADDQ      $8, CX
	CMPQ      BX, R12
	JEQ       marked
	CMPQ      CX, $64
	JLT       mark

marked:
	MOVQ  b_base+144(FP), R8
	TESTQ R9, R9
	JZ    nextWord
	PCALIGN $32

element:
	TZCNTQ       R9, AX
	ADDQ         SI, AX
	VBROADCASTSS (R15)(AX*4), Y12
	SHLQ         $6, AX
	ADDQ         R8, AX
	ADD_PRODUCTS(Y0, Y1, (AX), 32(AX))
	ADD_PRODUCTS(Y2, Y3, (AX)(DI*1), 32(AX)(DI*1))
	ADD_PRODUCTS(Y4, Y5, (AX)(DI*2), 32(AX)(DI*2))
	ADD_PRODUCTS(Y6, Y7, (AX)(R10*1), 32(AX)(R10*1))
	ADD_PRODUCTS(Y8, Y9, (AX)(DI*4), 32(AX)(DI*4))
	ADD_PRODUCTS(Y10, Y11, (AX)(R11*1), 32(AX)(R11*1))
	BLSRQ        R9, R9
	JNZ          element

nextWord:
	ADDQ $64, SI
	CMPQ BX, R12
	JNE  word

	FINISH(Y0, 0); FINISH(Y1, 32); FINISH(Y2, 64); FINISH(Y3, 96)
	FINISH(Y4, 128); FINISH(Y5, 160); FINISH(Y6, 192); FINISH(Y7, 224)
	FINISH(Y8, 256); FINISH(Y9, 288); FINISH(Y10, 320); FINISH(Y11, 352)
	MOVQ c_Stride+16(FP), AX
	LEAQ (R13)(AX*4), R13
	MOVQ start_Stride+64(FP), AX
	LEAQ (R14)(AX*4), R14
	MOVQ a_Stride+112(FP), AX
	LEAQ (R15)(AX*4), R15
	DECQ DX
	JNZ  row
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
