//go:build !purego

#include "textflag.h"

// Go's assembler lacks these instructions. Their operands are register numbers.
#define SDOT(d, n, m) WORD $(0x4e809400 | (m)<<16 | (n)<<5 | (d)) // Vd.4S += Vn.16B . Vm.16B
#define SADDW(d, m) WORD $(0x0e201000 | (m)<<16 | (d)<<5 | (d)) // Vd.8H += low half of Vm.16B
#define SADDW2(d, m) WORD $(0x4e201000 | (m)<<16 | (d)<<5 | (d)) // Vd.8H += high half of Vm.16B

// DOT16 adds the next weights of 16 outputs, times the inputs in V20, to Vd and the three after it.
#define DOT16(d) \
	VLD1.P 64(R1), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	SDOT(d, 16, 20); \
	SDOT(d+1, 17, 20); \
	SDOT(d+2, 18, 20); \
	SDOT(d+3, 19, 20)

// func dotsNEON(dots *[Block]int32, weights, x []int8)
TEXT ·dotsNEON(SB), NOSPLIT, $0-56
	MOVD dots+0(FP), R0
	MOVD weights_base+8(FP), R1
	MOVD x_base+32(FP), R2
	MOVD x_len+40(FP), R3
	VEOR V0.B16, V0.B16, V0.B16
	VEOR V1.B16, V1.B16, V1.B16
	VEOR V2.B16, V2.B16, V2.B16
	VEOR V3.B16, V3.B16, V3.B16
	VEOR V4.B16, V4.B16, V4.B16
	VEOR V5.B16, V5.B16, V5.B16
	VEOR V6.B16, V6.B16, V6.B16
	VEOR V7.B16, V7.B16, V7.B16
	VEOR V8.B16, V8.B16, V8.B16
	VEOR V9.B16, V9.B16, V9.B16
	VEOR V10.B16, V10.B16, V10.B16
	VEOR V11.B16, V11.B16, V11.B16
	VEOR V12.B16, V12.B16, V12.B16
	VEOR V13.B16, V13.B16, V13.B16
	VEOR V14.B16, V14.B16, V14.B16
	VEOR V15.B16, V15.B16, V15.B16

loop:
	VLD1R.P 4(R2), [V20.S4]
	DOT16(0)
	DOT16(4)
	DOT16(8)
	DOT16(12)
	SUBS $4, R3
	BGT  loop

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R0)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], 64(R0)
	RET

// func sumRowsNEON(dst, base *[Block]int16, table []int8, rows []int32, width int)
TEXT ·sumRowsNEON(SB), NOSPLIT, $0-72
	MOVD   dst+0(FP), R0
	MOVD   base+8(FP), R1
	MOVD   table_base+16(FP), R2
	MOVD   rows_base+40(FP), R3
	MOVD   rows_len+48(FP), R4
	MOVD   width+64(FP), R5
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1   (R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	CBZ    R4, done

loop:
	MOVWU.P 4(R3), R6
	MADD    R5, R2, R6, R6
	VLD1    (R6), [V16.B16, V17.B16, V18.B16, V19.B16]
	SADDW(0, 16)
	SADDW2(1, 16)
	SADDW(2, 17)
	SADDW2(3, 17)
	SADDW(4, 18)
	SADDW2(5, 18)
	SADDW(6, 19)
	SADDW2(7, 19)
	SUBS    $1, R4
	BGT     loop

done:
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1   [V4.H8, V5.H8, V6.H8, V7.H8], (R0)
	RET
