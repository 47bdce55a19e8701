//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The numbers 31 down to 0, a byte each.
DATA reverse32<>+0(SB)/8, $0x18191a1b1c1d1e1f
DATA reverse32<>+8(SB)/8, $0x1011121314151617
DATA reverse32<>+16(SB)/8, $0x08090a0b0c0d0e0f
DATA reverse32<>+24(SB)/8, $0x0001020304050607
GLOBL reverse32<>(SB), RODATA|NOPTR, $32

// The order of the 64-bit lanes that undoes a pack.
DATA unpack8<>+0(SB)/8, $0x0705030106040200
GLOBL unpack8<>(SB), RODATA|NOPTR, $8

// SPLITS sets Z0 and Z1 to the values of 64 splits.
#define SPLITS \
	VPERMW -62(DI), Z3, Z0;   \
	VPERMW -126(DI), Z3, Z1;  \
	VPXORD (SI)(AX*2), Z0, Z0; \
	VPXORD 64(SI)(AX*2), Z1, Z1

// func searchAVX512(low, high *uint16, count int, value uint16) int
TEXT ·searchAVX512(SB), NOSPLIT, $0-40
	MOVQ         low+0(FP), SI
	MOVQ         high+8(FP), DI
	MOVQ         count+16(FP), CX
	MOVWLZX      value+24(FP), AX
	VPBROADCASTW AX, Z2
	VPMOVZXBW    reverse32<>(SB), Z3
	XORL         AX, AX

loop:
	SPLITS
	VPCMPEQW Z2, Z0, K1
	VPCMPEQW Z2, Z1, K2
	KORTESTD K1, K2
	JNZ      found
	SUBQ     $128, DI
	ADDQ     $64, AX
	CMPQ     AX, CX
	JB       loop
	JMP      done

found:
	KUNPCKDQ K1, K2, K1
	KMOVQ    K1, DX
	BSFQ     DX, DX
	ADDQ     DX, AX

done:
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET

// func siftAVX512(low, high *uint16, count int, s *sieve, hits *[64]uint64)
TEXT ·siftAVX512(SB), NOSPLIT, $0-40
	MOVQ            low+0(FP), SI
	MOVQ            high+8(FP), DI
	MOVQ            count+16(FP), CX
	MOVQ            s+24(FP), DX
	MOVQ            hits+32(FP), BX
	VPBROADCASTW    sieve_base(DX), Z2
	VPMOVZXBW       reverse32<>(SB), Z3
	VPMOVZXBQ       unpack8<>(SB), Z4
	VBROADCASTI64X4 sieve_wanted(DX), Z5
	MOVQ            $0x8040201008040201, AX
	VPBROADCASTQ    AX, Z6
	XORL            AX, AX

loop:
	SPLITS
	VPSUBW    Z2, Z0, Z0
	VPSUBW    Z2, Z1, Z1
	VPACKUSWB Z1, Z0, Z0
	VPERMQ    Z0, Z4, Z0
	VPSRLW    $3, Z0, Z1
	VPERMB    Z5, Z1, Z1   // each value's byte of the sieve
	VPERMB    Z6, Z0, Z0   // and its bit in that byte
	VPTESTMB  Z0, Z1, K1
	KMOVQ     K1, (BX)
	ADDQ      $8, BX
	SUBQ      $128, DI
	ADDQ      $64, AX
	CMPQ      AX, CX
	JB        loop
	VZEROUPPER
	RET

// PLANE adds to sum the bits of the bytes of Z0 that K1 says are in the tile.
#define PLANE(bits, sum) \
	VPERMB.Z bits, Z0, K1, Z1; \
	VPORD    Z1, sum, sum

// STORE joins the low and high 16 bits of 16 heaps, and adds them to out.
#define STORE(low, high, offset) \
	VPMOVZXWD  low, Z4;                   \
	VPMOVZXWD  high, Z5;                  \
	VPSLLD     $16, Z5, Z5;               \
	VPTERNLOGD $0xfe, offset(DI), Z5, Z4; \
	VMOVDQU32  Z4, offset(DI)

// HALF stores 32 heaps. Unpacking undoes the order in which the pack left them.
#define HALF(unpack, offset) \
	unpack        Z13, Z12, Z0; \
	unpack        Z15, Z14, Z1; \
	VEXTRACTI64X4 $1, Z0, Y2;   \
	VEXTRACTI64X4 $1, Z1, Y3;   \
	STORE(Y0, Y1, offset);      \
	STORE(Y2, Y3, (offset+64))

// func markAVX512(out *marks, at *uint16, sides []side, flip uint32, l *layout)
TEXT ·markAVX512(SB), NOSPLIT, $0-56
	MOVQ         out+0(FP), DI
	MOVQ         at+8(FP), SI
	MOVQ         sides_base+16(FP), BX
	MOVQ         sides_len+24(FP), CX
	MOVQ         l+48(FP), DX
	VMOVDQU8     (layout_planes+0)(DX), Z8
	VMOVDQU8     (layout_planes+64)(DX), Z9
	VMOVDQU8     (layout_planes+128)(DX), Z10
	VMOVDQU8     (layout_planes+192)(DX), Z11
	MOVL         $0xc0, AX
	VPBROADCASTB AX, Z3
	MOVL         flip+40(FP), AX
	VPBROADCASTD AX, Z2
	VPXOR        Y12, Y12, Y12
	VPXOR        Y13, Y13, Y13
	VPXOR        Y14, Y14, Y14
	VPXOR        Y15, Y15, Y15

loop:
	MOVQ         side_back(BX), AX
	NEGQ         AX
	VPBROADCASTD side_value(BX), Z4
	VMOVDQU16    (SI)(AX*2), Z0
	VMOVDQU16    64(SI)(AX*2), Z1
	VPTERNLOGD   $0x96, Z2, Z4, Z0   // the XOR of all three
	VPTERNLOGD   $0x96, Z2, Z4, Z1
	VPACKSSWB    Z1, Z0, Z0          // saturates, so what is outside the tile stays outside
	VPTESTNMB    Z3, Z0, K1
	PLANE(Z8, Z12)
	PLANE(Z9, Z13)
	PLANE(Z10, Z14)
	PLANE(Z11, Z15)
	ADDQ         $side__size, BX
	DECQ         CX
	JNZ          loop

	HALF(VPUNPCKLBW, 0)
	HALF(VPUNPCKHBW, 128)
	VZEROUPPER
	RET
