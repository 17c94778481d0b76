package cd

import (
	"math"
	"slices"
	"strconv"
)

// Ramp is the part of a series from place From up to place To, over which its
// condition moves one way.
type Ramp struct {
	From, To int
	Name     string // such as "heating", "cooling" or "heating 2"; empty if it is the whole series
}

// Ramps splits a series where its condition turns back or starts again, because
// a protein on its way back is seldom as it was. A thermostat's jitter is no
// turn, and a series in no order is one ramp.
func Ramps(conditions []float64, axis Axis) []Ramp {
	const fewestPoints = 4
	whole := []Ramp{{To: len(conditions)}}
	turn := (slices.Max(conditions) - slices.Min(conditions)) / 4
	var ramps []Ramp
	counts := map[string]int{}
	for from := 0; from < len(conditions); {
		direction, furthest, to := 0.0, from, len(conditions)
		for i := from; i < to; i++ {
			switch moved := conditions[i] - conditions[furthest]; {
			case direction == 0 && math.Abs(moved) > turn:
				direction, furthest = math.Copysign(1, moved), i
			case direction != 0 && moved*direction > 0:
				furthest = i
			case -moved*direction > turn:
				to = furthest + 1
			}
		}
		if to-from < fewestPoints || to-from == len(conditions) {
			return whole
		}
		name := rampName(axis, direction)
		if counts[name]++; counts[name] > 1 {
			name += " " + strconv.Itoa(counts[name])
		}
		ramps, from = append(ramps, Ramp{from, to, name}), to
	}
	return ramps
}

func rampName(axis Axis, direction float64) string {
	switch {
	case axis == Temperature && direction < 0:
		return "cooling"
	case axis == Temperature:
		return "heating"
	case direction < 0:
		return "down"
	}
	return "up"
}
