//go:build !purego

#include "textflag.h"

// func lowerAVX2(least, values []float32)
TEXT ·lowerAVX2(SB), NOSPLIT, $0-48
	MOVQ least_base+0(FP), DI
	MOVQ values_base+24(FP), SI
	MOVQ values_len+32(FP), CX
	ANDQ $-8, CX
	JZ   done
	XORQ AX, AX

next:
	VMOVUPS (SI)(AX*4), Y0
	VMINPS  (DI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     next

done:
	VZEROUPPER
	RET

// func belowAVX2(places []int, values []float32, limit float32) int
TEXT ·belowAVX2(SB), NOSPLIT, $0-64
	MOVQ         places_base+0(FP), DI
	MOVQ         values_base+24(FP), SI
	MOVQ         values_len+32(FP), R8
	VBROADCASTSS limit+48(FP), Y1
	ANDQ         $-8, R8
	XORQ         AX, AX // values seen
	XORQ         BX, BX // places found

	// A word of 64 comparisons at a time makes for few mispredicted branches.
word:
	CMPQ AX, R8
	JGE  done
	MOVQ AX, R9
	XORQ DX, DX
	XORQ CX, CX

byte:
	VCMPPS    $0x1e, (SI)(AX*4), Y1, Y0 // limit > value
	VMOVMSKPS Y0, R10
	SHLQ      CX, R10
	ORQ       R10, DX
	ADDQ      $8, AX
	ADDQ      $8, CX
	CMPQ      AX, R8
	JGE       bits
	CMPQ      CX, $64
	JLT       byte

bits:
	TESTQ  DX, DX
	JZ     word
	TZCNTQ DX, R10
	ADDQ   R9, R10
	MOVQ   R10, (DI)(BX*8)
	INCQ   BX
	LEAQ   -1(DX), R10
	ANDQ   R10, DX
	JMP    bits

done:
	MOVQ BX, ret+56(FP)
	VZEROUPPER
	RET

// ROW adds four terms of one row's dot products with the pair in Y8 and Y9.
#define ROW(row, first, second) \
	VMOVUPD     (row)(AX*1), Y10; \
	VFMADD231PD Y8, Y10, first;   \
	VFMADD231PD Y9, Y10, second

// STORE adds the sums of two accumulators to two entries at BX, and moves BX down a row.
#define STORE(first, second) \
	VHADDPD      second, first, Y8; \
	VEXTRACTF128 $1, Y8, X9;        \
	VADDPD       X8, X9, X8;        \
	VADDPD       (BX), X8, X8;      \
	VMOVUPD      X8, (BX);          \
	LEAQ         (BX)(R13*8), BX

// func addDotsAVX2(product []float64, stride int, a []float64, depth int)
TEXT ·addDotsAVX2(SB), NOSPLIT, $0-64
	MOVQ product_base+0(FP), DI
	MOVQ stride+24(FP), R13
	MOVQ a_base+32(FP), R8
	MOVQ a_len+40(FP), R12
	MOVQ depth+56(FP), CX
	SHLQ $3, CX
	LEAQ (R8)(R12*8), R12
	LEAQ (R8)(CX*1), R9
	LEAQ (R9)(CX*1), R10
	LEAQ (R10)(CX*1), R11
	MOVQ R8, SI

pair:
	LEAQ   (SI)(CX*1), DX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	VXORPD Y4, Y4, Y4
	VXORPD Y5, Y5, Y5
	VXORPD Y6, Y6, Y6
	VXORPD Y7, Y7, Y7
	XORQ   AX, AX

terms:
	VMOVUPD (SI)(AX*1), Y8
	VMOVUPD (DX)(AX*1), Y9
	ROW(R8, Y0, Y1)
	ROW(R9, Y2, Y3)
	ROW(R10, Y4, Y5)
	ROW(R11, Y6, Y7)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     terms

	MOVQ DI, BX
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	ADDQ $16, DI
	LEAQ (DX)(CX*1), SI
	CMPQ SI, R12
	JCS  pair
	VZEROUPPER
	RET
