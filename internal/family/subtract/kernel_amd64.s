//go:build !purego

#include "textflag.h"

// MEX turns the OR of some lanes into their mex. Y14 is ones and Y15 is keep.
#define MEX(x) \
	VPANDN Y15, x, Y13; \
	VPADDQ Y14, x, x;   \
	VPAND  Y13, x, x

// A row is the smallest move, at most 64 bytes. The last row stays in Y0 and Y1,
// because loading what was just stored would be the slowest step.
//
// func fillShortRowsAVX2(at *byte, count int64, back []int64, ones, keep uint64)
TEXT ·fillShortRowsAVX2(SB), NOSPLIT, $0-56
	MOVQ         at+0(FP), DI
	MOVQ         count+8(FP), R8
	ADDQ         DI, R8
	MOVQ         back_base+16(FP), SI
	MOVQ         back_len+24(FP), R9
	VPBROADCASTQ ones+40(FP), Y14
	VPBROADCASTQ keep+48(FP), Y15
	MOVQ         (SI), R10
	MOVQ         DI, AX
	SUBQ         R10, AX
	VMOVDQU      (AX), Y0
	VMOVDQU      32(AX), Y1

row:
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	LEAQ  -1(R9), CX
	TESTQ CX, CX
	JZ    finish

move:
	MOVQ DI, AX
	SUBQ (SI)(CX*8), AX
	VPOR (AX), Y2, Y2
	VPOR 32(AX), Y3, Y3
	DECQ CX
	JNZ  move

finish:
	VPOR    Y2, Y0, Y0
	VPOR    Y3, Y1, Y1
	MEX(Y0)
	MEX(Y1)
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ    R10, DI
	CMPQ    DI, R8
	JB      row
	VZEROUPPER
	RET

// func fillLongRowsAVX2(at *byte, count int64, back []int64, ones, keep uint64, row int64)
TEXT ·fillLongRowsAVX2(SB), NOSPLIT, $0-64
	MOVQ         at+0(FP), DI
	MOVQ         count+8(FP), R8
	ADDQ         DI, R8
	MOVQ         back_base+16(FP), SI
	MOVQ         back_len+24(FP), R9
	VPBROADCASTQ ones+40(FP), Y14
	VPBROADCASTQ keep+48(FP), Y15
	MOVQ         row+56(FP), R10

row:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	MOVQ  R9, CX

move:
	MOVQ DI, AX
	SUBQ -8(SI)(CX*8), AX
	VPOR (AX), Y0, Y0
	VPOR 32(AX), Y1, Y1
	VPOR 64(AX), Y2, Y2
	VPOR 96(AX), Y3, Y3
	DECQ CX
	JNZ  move

	MEX(Y0)
	MEX(Y1)
	MEX(Y2)
	MEX(Y3)
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	ADDQ    R10, DI
	CMPQ    DI, R8
	JB      row
	VZEROUPPER
	RET

// COUNT loads 32 bytes, ORs them into seen, and leaves their lowest bits in x.
#define COUNT(offset, x, seen) \
	VMOVDQU offset(SI), x; \
	VPOR    x, seen, seen; \
	VPAND   Y14, x, x

// func countLanesAVX2(row []byte, ones uint64, sums, ors *[4]uint64)
TEXT ·countLanesAVX2(SB), NOSPLIT, $0-48
	MOVQ         row_base+0(FP), SI
	MOVQ         row_len+8(FP), CX
	VPBROADCASTQ ones+24(FP), Y14
	VPXOR        Y15, Y15, Y15
	VPXOR        Y4, Y4, Y4
	VPXOR        Y5, Y5, Y5
	VPXOR        Y6, Y6, Y6

loop:
	COUNT(0, Y0, Y4)
	COUNT(32, Y1, Y5)
	COUNT(64, Y2, Y4)
	COUNT(96, Y3, Y5)
	VPADDB  Y1, Y0, Y0
	VPADDB  Y3, Y2, Y2
	VPADDB  Y2, Y0, Y0
	VPSADBW Y15, Y0, Y0
	VPADDQ  Y0, Y6, Y6
	ADDQ    $128, SI
	SUBQ    $128, CX
	JNZ     loop

	VPOR    Y5, Y4, Y4
	MOVQ    sums+32(FP), AX
	VMOVDQU Y6, (AX)
	MOVQ    ors+40(FP), AX
	VMOVDQU Y4, (AX)
	VZEROUPPER
	RET

// STRIP ORs the 256 bytes at an address into Y0 to Y7.
#define STRIP(address) \
	VPOR 0(address), Y0, Y0;   \
	VPOR 32(address), Y1, Y1;  \
	VPOR 64(address), Y2, Y2;  \
	VPOR 96(address), Y3, Y3;  \
	VPOR 128(address), Y4, Y4; \
	VPOR 160(address), Y5, Y5; \
	VPOR 192(address), Y6, Y6; \
	VPOR 224(address), Y7, Y7

// func orRowsAVX2(rows []uint64, at *byte, back []int64)
TEXT ·orRowsAVX2(SB), NOSPLIT, $0-56
	MOVQ rows_base+0(FP), DI
	MOVQ rows_len+8(FP), R8
	MOVQ at+24(FP), BX
	MOVQ back_base+32(FP), SI
	MOVQ back_len+40(FP), R9

strip:
	VMOVDQU 0(DI), Y0
	VMOVDQU 32(DI), Y1
	VMOVDQU 64(DI), Y2
	VMOVDQU 96(DI), Y3
	VMOVDQU 128(DI), Y4
	VMOVDQU 160(DI), Y5
	VMOVDQU 192(DI), Y6
	VMOVDQU 224(DI), Y7
	MOVQ    R9, CX

move:
	MOVQ BX, AX
	SUBQ -8(SI)(CX*8), AX
	STRIP(AX)
	DECQ CX
	JNZ  move

	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	ADDQ    $256, DI
	ADDQ    $256, BX
	SUBQ    $32, R8
	JNZ     strip
	VZEROUPPER
	RET

// STRIKE does the four words from index i. X14 is the shift and X15 the rest of 64.
#define STRIKE(i) \
	VMOVDQU 8(SI)(i*8), Y0;     \
	VMOVDQU (SI)(i*8), Y1;      \
	VPSLLQ  X14, Y0, Y0;        \
	VPSRLQ  X15, Y1, Y1;        \
	VPOR    Y1, Y0, Y0;         \
	VPANDN  (DI)(i*8), Y0, Y0

// The last four words overlap the others. They are read first, so that no load
// waits for a store.
//
// func strikeRowsAVX2(free []uint64, rows *uint64, shift uint)
TEXT ·strikeRowsAVX2(SB), NOSPLIT, $0-40
	MOVQ    free_base+0(FP), DI
	MOVQ    free_len+8(FP), R8
	MOVQ    rows+24(FP), SI
	MOVQ    shift+32(FP), AX
	MOVQ    $64, BX
	SUBQ    AX, BX
	VMOVQ   AX, X14
	VMOVQ   BX, X15
	SUBQ    $4, R8
	STRIKE(R8)
	VMOVDQA Y0, Y2
	XORQ    CX, CX

loop:
	STRIKE(CX)
	VMOVDQU Y0, (DI)(CX*8)
	ADDQ    $4, CX
	CMPQ    CX, R8
	JLT     loop
	VMOVDQU Y2, (DI)(R8*8)
	VZEROUPPER
	RET
