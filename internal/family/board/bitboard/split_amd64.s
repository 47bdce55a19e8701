//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// The names and the steps are those of split.go.
#define STRIDE Z31
#define NORTH Z1
#define SOUTH Z2
#define WEST Z3
#define EAST Z4

// d = d | a | b, d = d & a & b, d = d | a & b, and d = d & (a ^ b).
#define OR3(a, b, d) VPTERNLOGQ $0xfe, a, b, d
#define AND3(a, b, d) VPTERNLOGQ $0x80, a, b, d
#define OR_AND(a, b, d) VPTERNLOGQ $0xf8, a, b, d
#define AND_XOR(a, b, d) VPTERNLOGQ $0x60, a, b, d

#define NEIGHBOURS(b) \
	VPSLLVQ STRIDE, b, NORTH; \
	VPSRLVQ STRIDE, b, SOUTH; \
	VPADDQ  b, b, WEST; \
	VPSRLQ  $1, b, EAST

// Sets Z5 to the leaves of Z0.
#define LEAVES \
	NEIGHBOURS(Z0); \
	VPXORQ     NORTH, SOUTH, Z5; \
	VPTERNLOGQ $0x96, WEST, EAST, Z5; \
	VPORQ      NORTH, SOUTH, Z6; \
	VPTERNLOGQ $0xe0, WEST, EAST, Z6; \
	VPTERNLOGQ $0x40, Z6, Z0, Z5

// Appends the chosen lanes of two vectors to two arrays of the queue, whose length is in a register.
#define APPEND(chosen, x, xs, y, ys, length) \
	VPCOMPRESSQ.Z x, chosen, Z14; \
	VPCOMPRESSQ.Z y, chosen, Z15; \
	VMOVDQU64     Z14, xs(SI)(length*8); \
	VMOVDQU64     Z15, ys(SI)(length*8); \
	KMOVB         chosen, AX; \
	POPCNTL       AX, AX; \
	ADDQ          AX, length

// One round of firstPiece: Z0 is the board, Z7 its links and Z8 the piece.
#define GROW \
	VPANDQ     Z7, Z8, Z9; \
	VPADDQ     Z7, Z9, Z9; \
	VPTERNLOGQ $0xf6, Z7, Z9, Z8; \
	VPSRLQ     $1, Z8, Z9; \
	VPSRLVQ    STRIDE, Z8, Z10; \
	VPSLLVQ    STRIDE, Z8, Z11; \
	OR_AND(Z7, Z9, Z8); \
	VPTERNLOGQ $0xa8, Z0, Z11, Z10; \
	VPORQ      Z10, Z8, Z8

// Applies to b the swap at DX.
#define SWAP(b) \
	VPSRLVQ.BCST swap_by(DX), b, Z9; \
	VPTERNLOGQ.BCST $0x28, swap_cells(DX), b, Z9; \
	VPSLLVQ.BCST swap_by(DX), Z9, Z10; \
	VPTERNLOGQ   $0x1e, Z9, Z10, b

// Sets d to the lesser of b and its half turn, each lowered. The zeros below one are those above the other.
#define TURNED(b, d) \
	VPSHUFB        Z30, b, Z9; \
	VGF2P8AFFINEQB $0, Z29, Z9, Z9; \
	VPLZCNTQ       b, Z10; \
	VPLZCNTQ       Z9, Z11; \
	VPSRLVQ        Z10, Z9, Z9; \
	VPSRLVQ        Z11, b, d; \
	VPMINUQ        Z9, d, d

DATA bytesReversed<>+0(SB)/8, $0x0001020304050607
DATA bytesReversed<>+8(SB)/8, $0x08090a0b0c0d0e0f
GLOBL bytesReversed<>(SB), RODATA, $16

// The lanes of two vectors, taken in turn.
DATA inTurn<>+0(SB)/8, $0x0b030a0209010800
DATA inTurn<>+8(SB)/8, $0x0f070e060d050c04
GLOBL inTurn<>(SB), RODATA, $16

// func splitEight(f *Frame, q *queue, end int, to *nimber.Piece[Key]) (pieces, odd int)
TEXT ·splitEight(SB), NOSPLIT, $0-48
	MOVQ         f+0(FP), DI
	MOVQ         q+8(FP), SI
	MOVQ         end+16(FP), R9
	XORQ         R8, R8              // the head of the queue
	XORQ         R10, R10            // the pieces so far
	XORQ         R11, R11            // and the options with odd dominoes
	MOVQ         $2, AX
	VPBROADCASTQ AX, Z26
	VPBROADCASTQ Frame_stride(DI), STRIDE
	VPXORQ       Z28, Z28, Z28
	VPTERNLOGQ   $0xff, Z27, Z27, Z27 // -1
	JMP          more

boards:
	MOVQ        $8, AX
	CMPQ        CX, AX
	CMOVQGT     AX, CX
	MOVL        $0xff, AX
	BZHIL       CX, AX, AX
	KMOVB       AX, K1
	VMOVDQU64.Z queue_boards(SI)(R8*8), K1, Z0
	VMOVDQU64   queue_options(SI)(R8*8), Z13
	ADDQ        CX, R8

	// reduce
	LEAVES
	VPANDQ     Z5, NORTH, NORTH
	VPANDQ     Z5, SOUTH, SOUTH
	VPANDQ     Z5, WEST, WEST
	VPANDQ     Z5, EAST, EAST
	VPSRLVQ    STRIDE, NORTH, Z1      // above
	VPSLLVQ    STRIDE, SOUTH, Z2      // below
	VPSRLQ     $1, WEST, Z3           // left
	VPADDQ     EAST, EAST, Z4         // right
	VPANDQ     Z1, Z2, Z6
	VPORQ      Z1, Z2, Z1
	VPANDQ     Z1, Z3, Z7
	VPORQ      Z1, Z3, Z1
	VPANDQ     Z1, Z4, Z8
	VPSRLVQ    STRIDE, Z6, Z6
	VPADDQ     Z7, Z7, Z7
	VPSRLQ     $1, Z8, Z8
	OR3(Z7, Z8, Z6)
	OR3(Z1, Z4, Z5)
	VPANDNQ    Z0, Z5, Z5             // plain
	VPANDNQ    Z0, Z6, Z0
	NEIGHBOURS(Z5)
	OR3(SOUTH, WEST, NORTH)
	VPORQ      EAST, NORTH, NORTH
	VPTERNLOGQ $0xb0, NORTH, Z5, Z0

	// dominoes, which touch no other cell, so that NORTH and the rest still serve
	LEAVES
	VPSLLVQ       STRIDE, Z5, Z6
	VPSRLVQ       STRIDE, Z5, Z7
	VPADDQ        Z5, Z5, Z8
	VPSRLQ        $1, Z5, Z9
	OR3(Z7, Z8, Z6)
	VPTERNLOGQ    $0xe0, Z6, Z9, Z5
	VPXORQ        Z5, Z0, Z0
	VPOPCNTQ      Z5, Z5
	VPTESTMQ      Z5, Z26, K2
	VPCOMPRESSQ.Z Z13, K2, Z15
	VMOVDQU64     Z15, queue_odd(SI)(R11*8)
	KMOVB         K2, AX
	POPCNTL       AX, AX
	ADDQ          AX, R11

	// cuts
	VPXORQ  WEST, EAST, Z5
	VPANDQ  Z0, Z5, Z5
	AND_XOR(NORTH, SOUTH, Z5)         // corners
	VPANDQ  Z5, SOUTH, Z6             // those at the top of a block
	VPANDQ  Z5, NORTH, Z5             // and at the bottom
	VPANDQ  Z5, WEST, Z7
	VPANDQ  Z5, EAST, Z8
	VPANDQ  Z6, WEST, Z9
	VPSRLVQ STRIDE, Z7, Z7
	VPSRLVQ STRIDE, Z8, Z8
	VPSRLQ  $1, Z7, Z7
	VPSRLQ  $1, Z9, Z9
	AND3(Z7, EAST, Z6)
	OR_AND(Z8, Z9, Z6)                // blocks
	VPSLLVQ STRIDE, Z6, Z7
	VPORQ   Z6, Z7, Z7
	VPTERNLOGQ $0x08, Z0, EAST, Z7    // linked

	VPSUBQ Z0, Z28, Z8
	VPANDQ Z0, Z8, Z8
	GROW
	GROW
	GROW
	GROW

flood:
	GROW
	VMOVDQA64 Z8, Z12
	GROW
	VPCMPUQ   $4, Z8, Z0, K2     // the piece is not the whole board
	VPCMPUQ   $4, Z8, Z12, K2, K3
	KORTESTB  K3, K3
	JNE       flood

	VPXORQ    Z8, Z0, Z0
	APPEND(K2, Z0, queue_boards, Z13, queue_options, R9)
	VPTESTMQ  Z6, Z6, K2, K3
	APPEND(K3, Z8, queue_boards, Z13, queue_options, R9)
	VPTESTMQ  Z8, Z8, K2
	KANDNB    K2, K3, K2
	APPEND(K2, Z8, queue_pieces, Z13, queue_tags, R10)

more:
	MOVQ R9, CX
	SUBQ R8, CX
	JGT  boards

	MOVQ            R10, pieces+32(FP)
	MOVQ            R11, odd+40(FP)
	MOVQ            to+24(FP), R9
	VBROADCASTI32X4 bytesReversed<>(SB), Z30
	MOVQ            $0x8040201008040201, AX // the matrix that reverses the bits of a byte
	VPBROADCASTQ    AX, Z29
	VPMOVZXBQ       inTurn<>+0(SB), Z26
	VPMOVZXBQ       inTurn<>+8(SB), Z25
	VPADDQ          STRIDE, STRIDE, Z24
	VPADDQ          Z24, Z24, Z23
	VPSLLVQ         STRIDE, Z27, Z22        // the cells past the first row
	XORQ            R8, R8
	JMP             next

canonical:
	VMOVDQU64    queue_pieces(SI)(R8*8), Z0
	VPSRLVQ      Z23, Z0, Z1
	VPORQ        Z0, Z1, Z1
	VPSRLVQ      Z24, Z1, Z2
	VPORQ        Z2, Z1, Z1
	VPSRLVQ      STRIDE, Z1, Z2
	VPTERNLOGQ   $0x54, Z22, Z2, Z1 // the shadow
	VPADDQ       Z27, Z1, Z2
	VPANDNQ      Z2, Z1, Z2
	VPOPCNTQ     Z2, Z2             // left
	VPSRLVQ      Z2, Z1, Z1
	VPSRLVQ.BCST Frame_rows(DI), Z1, Z1
	VPTESTNMQ    Z1, Z1, K1         // it can be transposed
	VPSRLVQ      Z2, Z0, Z1
	MOVQ         Frame_transpose(DI), DX
	MOVQ         (Frame_transpose+8)(DI), CX
	JMP          transposed

transpose:
	SWAP(Z1)
	ADDQ $swap__size, DX

transposed:
	DECQ      CX
	JGE       transpose
	VMOVDQA64 Z0, Z2
	VMOVDQA64 Z1, Z3
	MOVQ      Frame_flip(DI), DX
	MOVQ      (Frame_flip+8)(DI), CX
	JMP       flipped

flip:
	SWAP(Z2)
	SWAP(Z3)
	ADDQ $swap__size, DX

flipped:
	DECQ    CX
	JGE     flip
	TURNED(Z0, Z4)
	TURNED(Z2, Z5)
	TURNED(Z1, Z6)
	TURNED(Z3, Z7)
	VPMINUQ Z5, Z4, Z4
	VPMINUQ Z7, Z6, Z6
	VPMINUQ Z6, Z4, K1, Z4

	// A piece is its key, and then its option and its size in one word.
	VPOPCNTQ  Z0, Z0
	VPSLLQ    $32, Z0, Z0
	VPORQ     queue_tags(SI)(R8*8), Z0, Z0
	VMOVDQA64 Z4, Z5
	VPERMT2Q  Z0, Z26, Z4
	VPERMT2Q  Z0, Z25, Z5
	VMOVDQU64 Z4, (R9)
	VMOVDQU64 Z5, 64(R9)
	ADDQ      $128, R9
	ADDQ      $8, R8

next:
	CMPQ R8, R10
	JLT  canonical
	VZEROUPPER
	RET
