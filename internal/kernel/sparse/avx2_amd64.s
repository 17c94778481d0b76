//go:build !purego

#include "textflag.h"

// The routines on blocks keep y in DI, its end in R8, x in SI, the blocks in BX
// and the values in DX. See layBlocks.
#define ARGUMENTS \
	MOVQ y_base+0(FP), DI;       \
	MOVQ y_len+8(FP), R8;        \
	LEAQ (DI)(R8*8), R8;         \
	MOVQ x_base+24(FP), SI;      \
	MOVQ blocks_base+48(FP), BX; \
	MOVQ values_base+72(FP), DX

// OPEN leaves the diagonal's first column in AX and the count of other columns in CX.
#define OPEN \
	MOVL (BX), AX;  \
	MOVL 4(BX), CX; \
	ADDQ $8, BX

// EACH_BLOCK starts eight rows from Y15, joins each term to them in Y0 and Y1, and stores them.
#define EACH_BLOCK(join) \
block:                             \
	OPEN;                          \
	VMOVAPD Y15, Y0;               \
	VMOVAPD Y15, Y1;               \
	VMOVUPD (SI)(AX*8), Y2;        \
	VMOVUPD 32(SI)(AX*8), Y3;      \
	join(Y2, Y3);                  \
	TESTL   CX, CX;                \
	JZ      store;                 \
column:                            \
	MOVL    (BX), AX;              \
	ADDQ    $4, BX;                \
	VBROADCASTSD (SI)(AX*8), Y2;   \
	join(Y2, Y2);                  \
	DECL    CX;                    \
	JNZ     column;                \
store:                             \
	VMOVUPD Y0, (DI);              \
	VMOVUPD Y1, 32(DI);            \
	ADDQ    $64, DI;               \
	CMPQ    DI, R8;                \
	JB      block;                 \
	VZEROUPPER

#define SUM_PRODUCT(low, high) \
	VFMADD231PD (DX), low, Y0;    \
	VFMADD231PD 32(DX), high, Y1; \
	ADDQ        $64, DX

#define MIN_PLUS(low, high) \
	VADDPD (DX), low, Y4;    \
	VADDPD 32(DX), high, Y5; \
	VMINPD Y4, Y0, Y0;       \
	VMINPD Y5, Y1, Y1;       \
	ADDQ   $64, DX

// TOTAL sums Y2 into the lowest of X2.
#define TOTAL \
	VEXTRACTF128 $1, Y2, X3; \
	VADDPD       X3, X2, X2; \
	VUNPCKHPD    X2, X2, X3; \
	VADDSD       X3, X2, X2

// func multiplyBlocks(y, x []float64, blocks []int32, values []float64, start float64)
TEXT ·multiplyBlocks(SB), NOSPLIT, $0-104
	ARGUMENTS
	VBROADCASTSD start+96(FP), Y15
	EACH_BLOCK(SUM_PRODUCT)
	RET

// func cheapestBlocks(y, x []float64, blocks []int32, values []float64, start float64)
TEXT ·cheapestBlocks(SB), NOSPLIT, $0-104
	ARGUMENTS
	VBROADCASTSD start+96(FP), Y15
	EACH_BLOCK(MIN_PLUS)
	RET

// func addTransposedBlocks(y, x []float64, blocks []int32, values []float64)
TEXT ·addTransposedBlocks(SB), NOSPLIT, $0-96
	ARGUMENTS

block:
	OPEN
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y1

	// A diagonal of zeros is passed over: its loads would wait for the narrow stores below.
	VMOVUPD     (DX), Y2
	VORPD       32(DX), Y2, Y2
	VPTEST      Y2, Y2
	JZ          next
	VMOVUPD     (SI)(AX*8), Y2
	VMOVUPD     32(SI)(AX*8), Y3
	VFMADD231PD (DX), Y0, Y2
	VFMADD231PD 32(DX), Y1, Y3
	VMOVUPD     Y2, (SI)(AX*8)
	VMOVUPD     Y3, 32(SI)(AX*8)
	JMP         next

column:
	MOVL        (BX), AX
	ADDQ        $4, BX
	VMULPD      (DX), Y0, Y2
	VFMADD231PD 32(DX), Y1, Y2
	TOTAL
	VADDSD      (SI)(AX*8), X2, X2
	VMOVSD      X2, (SI)(AX*8)

next:
	ADDQ $64, DX
	DECL CX
	JGE  column
	ADDQ $64, DI
	CMPQ DI, R8
	JB   block
	VZEROUPPER
	RET

// func addOuterBlocks(y, x []float64, blocks []int32, values []float64)
TEXT ·addOuterBlocks(SB), NOSPLIT, $0-96
	ARGUMENTS

block:
	OPEN
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y1
	VMOVUPD (SI)(AX*8), Y2
	VMOVUPD 32(SI)(AX*8), Y3
	JMP     add

column:
	MOVL         (BX), AX
	ADDQ         $4, BX
	VBROADCASTSD (SI)(AX*8), Y2
	VMOVAPD      Y2, Y3

add:
	VFMADD213PD (DX), Y0, Y2
	VFMADD213PD 32(DX), Y1, Y3
	VMOVUPD     Y2, (DX)
	VMOVUPD     Y3, 32(DX)
	ADDQ        $64, DX
	DECL        CX
	JGE         column
	ADDQ        $64, DI
	CMPQ        DI, R8
	JB          block
	VZEROUPPER
	RET

// func productAVX2(y, a, b []float64) float64
TEXT ·productAVX2(SB), NOSPLIT, $0-80
	MOVQ   y_base+0(FP), DI
	MOVQ   y_len+8(FP), CX
	MOVQ   a_base+24(FP), SI
	MOVQ   b_base+48(FP), DX
	XORQ   AX, AX
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3

eight:
	VMOVUPD (SI)(AX*8), Y0
	VMOVUPD 32(SI)(AX*8), Y1
	VMULPD  (DX)(AX*8), Y0, Y0
	VMULPD  32(DX)(AX*8), Y1, Y1
	VMOVUPD Y0, (DI)(AX*8)
	VMOVUPD Y1, 32(DI)(AX*8)
	VADDPD  Y0, Y2, Y2
	VADDPD  Y1, Y3, Y3
	ADDQ    $8, AX
	CMPQ    AX, CX
	JB      eight
	VADDPD  Y3, Y2, Y2
	TOTAL
	VMOVSD  X2, ret+72(FP)
	VZEROUPPER
	RET

#define TERM(at) \
	VBROADCASTSD at(BX), Y4; \
	VFMADD213PD  Y4, Y0, Y3

// func expAVX2(y []float64, x []float32, constants *[13]float64)
TEXT ·expAVX2(SB), NOSPLIT, $0-56
	MOVQ         y_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	MOVQ         constants+48(FP), BX
	SUBQ         $4, CX
	XORQ         AX, AX
	VBROADCASTSD (BX), Y8
	VBROADCASTSD 8(BX), Y9
	VBROADCASTSD 16(BX), Y10

four:
	// The last four may overlap those before.
	CMPQ         AX, CX
	CMOVQGT      CX, AX
	VCVTPS2PD    (SI)(AX*4), Y0
	VCMPPD       $0x1e, Y8, Y0, Y5 // above the least
	VMULPD       Y9, Y0, Y1
	VROUNDPD     $8, Y1, Y1        // n
	VFNMADD231PD Y10, Y1, Y0       // r
	VBROADCASTSD 24(BX), Y3
	TERM(32); TERM(40); TERM(48); TERM(56); TERM(64); TERM(72); TERM(80); TERM(88); TERM(96)
	VCVTPD2DQY   Y1, X1
	VPMOVSXDQ    X1, Y1
	VPSLLQ       $52, Y1, Y1
	VPADDQ       Y1, Y3, Y3        // adds n to the exponent
	VANDPD       Y5, Y3, Y3
	VMOVUPD      Y3, (DI)(AX*8)
	CMPQ         AX, CX
	LEAQ         4(AX), AX
	JLT          four
	VZEROUPPER
	RET
