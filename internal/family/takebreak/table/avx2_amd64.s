//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The byte shuffle that reverses eight 16-bit lanes.
DATA reverse8<>+0(SB)/8, $0x09080b0a0d0c0f0e
DATA reverse8<>+8(SB)/8, $0x0100030205040706
GLOBL reverse8<>(SB), RODATA|NOPTR, $16

// SPLITS sets y to the values of splits 16k..16k+15.
#define SPLITS(k, y) \
	VPERMQ  $0x4e, (-30-32*k)(DI), y; \
	VPSHUFB Y15, y, y;                \
	VPXOR   (32*k)(SI)(AX*2), y, y

#define MATCH(k, y) SPLITS(k, y); VPCMPEQW Y14, y, y

// func searchAVX2(low, high *uint16, count int, value uint16) int
TEXT ·searchAVX2(SB), NOSPLIT, $0-40
	MOVQ           low+0(FP), SI
	MOVQ           high+8(FP), DI
	MOVQ           count+16(FP), CX
	MOVWLZX        value+24(FP), AX
	VMOVD          AX, X14
	VPBROADCASTW   X14, Y14
	VBROADCASTI128 reverse8<>(SB), Y15
	XORL           AX, AX

loop:
	MATCH(0, Y0)
	MATCH(1, Y1)
	MATCH(2, Y2)
	MATCH(3, Y3)
	VPOR      Y0, Y1, Y4
	VPOR      Y2, Y3, Y5
	VPOR      Y4, Y5, Y4
	VPMOVMSKB Y4, DX
	TESTL     DX, DX
	JNZ       found
	SUBQ      $128, DI
	ADDQ      $64, AX
	CMPQ      AX, CX
	JB        loop
	JMP       done

found:
	VPACKSSWB Y1, Y0, Y0
	VPACKSSWB Y3, Y2, Y2
	VPERMQ    $0xd8, Y0, Y0
	VPERMQ    $0xd8, Y2, Y2
	VPMOVMSKB Y0, DX
	VPMOVMSKB Y2, BX
	SHLQ      $32, BX
	ORQ       BX, DX
	BSFQ      DX, DX
	ADDQ      DX, AX

done:
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET

// func siftAVX2(low, high *uint16, count int, s *sieve, hits *[64]uint64)
TEXT ·siftAVX2(SB), NOSPLIT, $0-40
	MOVQ           low+0(FP), SI
	MOVQ           high+8(FP), DI
	MOVQ           count+16(FP), CX
	MOVQ           s+24(FP), DX
	MOVQ           hits+32(FP), BX
	VBROADCASTI128 reverse8<>(SB), Y15
	VPBROADCASTW   sieve_base(DX), Y14
	VBROADCASTI128 sieve_wanted(DX), Y13
	VBROADCASTI128 (sieve_wanted+16)(DX), Y12
	MOVQ           $0x8040201008040201, AX
	VMOVQ          AX, X11
	VPBROADCASTQ   X11, Y11
	MOVL           $0x0f, AX
	VMOVD          AX, X10
	VPBROADCASTB   X10, Y10
	XORL           AX, AX

loop:
	SPLITS(0, Y0)
	SPLITS(1, Y1)
	VPSUBW    Y14, Y0, Y0
	VPSUBW    Y14, Y1, Y1
	VPACKUSWB Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VPSRLW    $3, Y0, Y1
	VPAND     Y10, Y1, Y1
	VPSHUFB   Y1, Y13, Y2
	VPSHUFB   Y1, Y12, Y3
	VPBLENDVB Y0, Y3, Y2, Y2   // each value's byte of the sieve
	VPAND     Y10, Y0, Y0
	VPSHUFB   Y0, Y11, Y0      // and its bit in that byte
	VPAND     Y0, Y2, Y2
	VPCMPEQB  Y0, Y2, Y2
	VPMOVMSKB Y2, DX
	MOVL      DX, (BX)
	ADDQ      $4, BX
	SUBQ      $64, DI
	ADDQ      $32, AX
	CMPQ      AX, CX
	JB        loop
	VZEROUPPER
	RET

// LOAD readies plane j: its run of 16 values starts at base, and has these bits.
#define LOAD(j, base, bits) \
	VPBROADCASTB   (layout_runs+j)(DX), base; \
	MOVBLZX        (layout_runs+j)(DX), AX;   \
	VBROADCASTI128 (layout_planes+64*j)(DX)(AX*1), bits

// PLANE adds to sum the bits of the bytes of Y0. Adding 0x70 sets the top bit of
// a byte outside the run, and the shuffle then gives 0.
#define PLANE(base, bits, sum) \
	VPXOR    base, Y0, Y1; \
	VPADDUSB Y3, Y1, Y1;   \
	VPSHUFB  Y1, bits, Y1; \
	VPOR     Y1, sum, sum

// STORE joins the low and high 16 bits of 16 heaps, and adds them to out.
#define STORE(low, high, offset) \
	VPUNPCKLWD high, low, Y4;            \
	VPUNPCKHWD high, low, Y5;            \
	VPERM2I128 $0x20, Y5, Y4, Y6;        \
	VPERM2I128 $0x31, Y5, Y4, Y7;        \
	VPOR       offset(DI), Y6, Y6;       \
	VPOR       (offset+32)(DI), Y7, Y7;  \
	VMOVDQU    Y6, offset(DI);           \
	VMOVDQU    Y7, (offset+32)(DI)

// func markAVX2(out *[32]uint32, at *uint16, sides []side, flip uint32, l *layout)
TEXT ·markAVX2(SB), NOSPLIT, $0-56
	MOVQ out+0(FP), DI
	MOVQ at+8(FP), SI
	MOVQ sides_base+16(FP), BX
	MOVQ sides_len+24(FP), CX
	MOVQ l+48(FP), DX
	LOAD(0, Y4, Y8)
	LOAD(1, Y5, Y9)
	LOAD(2, Y6, Y10)
	LOAD(3, Y7, Y11)
	MOVL         $0x70, AX
	VMOVD        AX, X3
	VPBROADCASTB X3, Y3
	MOVL         flip+40(FP), AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2
	VPXOR        Y12, Y12, Y12
	VPXOR        Y13, Y13, Y13
	VPXOR        Y14, Y14, Y14
	VPXOR        Y15, Y15, Y15

loop:
	MOVQ         side_back(BX), AX
	NEGQ         AX
	VPBROADCASTD side_value(BX), Y1
	VPXOR        Y2, Y1, Y1
	VPXOR        (SI)(AX*2), Y1, Y0
	VPXOR        32(SI)(AX*2), Y1, Y1
	VPACKSSWB    Y1, Y0, Y0            // saturates, so what is outside the tile stays outside
	PLANE(Y4, Y8, Y12)
	PLANE(Y5, Y9, Y13)
	PLANE(Y6, Y10, Y14)
	PLANE(Y7, Y11, Y15)
	ADDQ         $side__size, BX
	DECQ         CX
	JNZ          loop

	// Unpacking undoes the order in which the pack left the heaps.
	VPUNPCKLBW Y13, Y12, Y0
	VPUNPCKLBW Y15, Y14, Y1
	VPUNPCKHBW Y13, Y12, Y2
	VPUNPCKHBW Y15, Y14, Y3
	STORE(Y0, Y1, 0)
	STORE(Y2, Y3, 64)
	VZEROUPPER
	RET

// HEAP guesses heap k of a group of eight, whose marks are in m, and leaves its
// pushes at DX. It passes them to the seven groups that follow.
#define HEAP(k, m) \
	NOTL    m;                         \
	TZCNTL  m, DX;                     \
	JCS     done;                      \
	SHLL    $8, DX;                    \
	MOVWLZX (2*(k&1))(SI)(DX*1), m;    \
	MOVW    m, (DI)(AX*2);             \
	INCQ    AX;                        \
	VPOR    (32-4*k)(SI)(DX*1), Y1, Y1; \
	VPOR    (64-4*k)(SI)(DX*1), Y2, Y2; \
	VPOR    (96-4*k)(SI)(DX*1), Y3, Y3; \
	VPOR    (128-4*k)(SI)(DX*1), Y4, Y4; \
	VPOR    (160-4*k)(SI)(DX*1), Y5, Y5; \
	VPOR    (192-4*k)(SI)(DX*1), Y6, Y6; \
	VPOR    (224-4*k)(SI)(DX*1), Y7, Y7

// PUSH passes the pushes at DX to the heap d places on in the same group.
#define PUSH(d, m) ORL (4*d)(SI)(DX*1), m

// func chainAVX2(values *[blockSize]uint16, m *marks, pushes *[ranks]marks) int
//
// Each guess waits for the one before, so the marks of the current group stay in
// general registers, where that wait is shortest.
TEXT ·chainAVX2(SB), NOSPLIT, $32-32
	MOVQ    values+0(FP), DI
	MOVQ    m+8(FP), BX
	MOVQ    pushes+16(FP), SI
	VMOVDQU 0(BX), Y0
	VMOVDQU 32(BX), Y1
	VMOVDQU 64(BX), Y2
	VMOVDQU 96(BX), Y3
	VMOVDQU 128(BX), Y4
	VMOVDQU 160(BX), Y5
	VMOVDQU 192(BX), Y6
	VMOVDQU 224(BX), Y7
	XORL    AX, AX

group:
	VMOVDQU Y0, (SP)
	MOVL    0(SP), BX
	MOVL    4(SP), CX
	MOVL    8(SP), R8
	MOVL    12(SP), R9
	MOVL    16(SP), R10
	MOVL    20(SP), R11
	MOVL    24(SP), R12
	MOVL    28(SP), R13
	HEAP(0, BX)
	PUSH(1, CX); PUSH(2, R8); PUSH(3, R9); PUSH(4, R10); PUSH(5, R11); PUSH(6, R12); PUSH(7, R13)
	HEAP(1, CX)
	PUSH(1, R8); PUSH(2, R9); PUSH(3, R10); PUSH(4, R11); PUSH(5, R12); PUSH(6, R13)
	HEAP(2, R8)
	PUSH(1, R9); PUSH(2, R10); PUSH(3, R11); PUSH(4, R12); PUSH(5, R13)
	HEAP(3, R9)
	PUSH(1, R10); PUSH(2, R11); PUSH(3, R12); PUSH(4, R13)
	HEAP(4, R10)
	PUSH(1, R11); PUSH(2, R12); PUSH(3, R13)
	HEAP(5, R11)
	PUSH(1, R12); PUSH(2, R13)
	HEAP(6, R12)
	PUSH(1, R13)
	HEAP(7, R13)
	VMOVDQA Y1, Y0
	VMOVDQA Y2, Y1
	VMOVDQA Y3, Y2
	VMOVDQA Y4, Y3
	VMOVDQA Y5, Y4
	VMOVDQA Y6, Y5
	VMOVDQA Y7, Y6
	CMPQ    AX, $const_blockSize
	JB      group

done:
	MOVQ AX, ret+24(FP)
	VZEROUPPER
	RET
