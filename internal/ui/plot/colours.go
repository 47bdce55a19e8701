package plot

import (
	"image/color"
	"math"
)

// A loss is vermilion and everything else is a blue or a grey, which people with
// any common kind of colour blindness can tell apart.

// A shade is an index into the palette.
type shade uint8

const (
	steps = 16 // shades in a ramp

	blank     shade = 0
	winShade  shade = 1
	drawShade shade = 2
	// The first shades of the ramps, each from light to dark.
	lossRamp  shade = 3
	dotRamp         = lossRamp + steps
	valueRamp       = dotRamp + steps
	shareRamp       = valueRamp + steps // from nearly a win to a loss

	lossShade = lossRamp + steps - 1
)

// along returns the shade that lies a fraction of the way along a ramp.
func (s shade) along(fraction float64) shade { return s + shade(math.Round(fraction*(steps-1))) }

func palette() color.Palette {
	p := color.Palette{color.Transparent, rgb(0xe3edf6), rgb(0x555b66)}
	p = append(p, ramp(0xe68d4e, 0xd55e00)...)
	p = append(p, ramp(0x5aa7d6, 0x0072b2, 0x08306b)...)
	// After the YlGnBu scheme of ColorBrewer, by Cynthia Brewer.
	p = append(p, ramp(0xf4fbc6, 0xc7e9b4, 0x7fcdbb, 0x41b6c4, 0x1d91c0, 0x225ea8, 0x16246e)...)
	return append(p, ramp(0xe2e4e7, 0xd55e00)...)
}

func ink() color.Color   { return rgb(0x1d2430) }
func faint() color.Color { return rgb(0x5b6472) }
func rule() color.Color  { return rgb(0xe4e7ec) }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// ramp runs evenly through the given colours.
func ramp(stops ...uint32) color.Palette {
	colours := make(color.Palette, steps)
	for i := range colours {
		at := float64(i*(len(stops)-1)) / (steps - 1)
		from, to := rgb(stops[int(at)]), rgb(stops[int(math.Ceil(at))])
		mix := func(a, b uint8) uint8 { return uint8(float64(a) + (at-math.Floor(at))*(float64(b)-float64(a))) }
		colours[i] = color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
	}
	return colours
}

func (s shade) key(text string) key { return key{palette()[s : s+1], text} }

func (s shade) rampKey(text string) key { return key{palette()[s : s+steps], text} }
