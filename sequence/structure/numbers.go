package structure

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"
)

// plainDecimal returns a number such as -12.345 as digits over a power of ten.
// Both are exact in a float32, so their quotient is what strconv gives, several
// times more slowly. Any other form is not ok.
func plainDecimal(text []byte) (digits, divisor float32, ok bool) {
	sign := float32(1)
	if len(text) > 0 && text[0] == '-' {
		sign, text = -1, text[1:]
	}
	whole, scale := 0, 0
	for _, c := range text {
		switch {
		case c-'0' <= 9:
			whole, scale = 10*whole+int(c-'0'), 10*scale
		case c == '.' && scale == 0:
			scale = 1
		default:
			return 0, 0, false
		}
	}
	const longest = 8 // seven digits and the point
	return sign * float32(whole), float32(scale), scale > 1 && len(text) <= longest
}

// parsePosition reads coordinates to the precision that mkdssp keeps.
func parsePosition(x, y, z []byte) (r3.Vec, error) {
	const farthest = 1e6 // Å
	var values [3]float64
	for i, text := range [...][]byte{x, y, z} {
		if digits, divisor, ok := plainDecimal(text); ok {
			values[i] = float64(digits / divisor)
			continue
		}
		value, err := strconv.ParseFloat(string(text), 32)
		if err != nil || !(math.Abs(value) < farthest) {
			return r3.Vec{}, fmt.Errorf("the %c coordinate is %q; want a number of ångströms", 'x'+i, string(text))
		}
		values[i] = value
	}
	return r3.Vec{X: values[0], Y: values[1], Z: values[2]}, nil
}

// parseBFactor gives 0 for what is not a number: many programs leave it out.
func parseBFactor(text []byte) float64 {
	if digits, divisor, ok := plainDecimal(text); ok {
		return float64(digits) / float64(divisor)
	}
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0
	}
	return value
}

// hybrid36 reads the numbers past 9999 that cctbx and gemmi write: A000 is 10000.
func hybrid36(text []byte) (number int, ok bool) {
	const a000 = 10 * 36 * 36 * 36
	value, err := strconv.ParseInt(string(text), 36, 32)
	return int(value) - a000 + 10000, err == nil && len(text) == 4 && 'A' <= text[0] && text[0] <= 'Z'
}
