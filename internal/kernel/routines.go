package kernel

// routines is one implementation of the inner loops. Their callers have checked the shapes.
type routines struct {
	name string

	panels            func(c, start, b Matrix, a []float32, rowStep, depthStep, panelStep int)
	sparse            func(c, start, a Matrix, b []float32) // nil where it would not pay
	addScaled         func(dst, a, b Matrix, scale float32)
	product           func(dst, a, b Matrix)
	gate              func(y, value, gate Matrix)
	gateGradient      func(dValue, dGate, dy, value, gate Matrix)
	normalise         func(y, x Matrix, scales []float32)
	normaliseGradient func(dx, dy, y Matrix, scales []float32)
	filter            func(y, x, taps Matrix)
	filterGradient    func(dTaps, dy, x Matrix)
	scan              func(y, value, gate Matrix, reverse bool)
	scanGradient      func(dValue, dGate, dy, y, value, gate Matrix, reverse bool)
	scoreWindows      func(scores []int16, query *Window, text []uint8, centres []int32, s *Substitutions, start int8)
	scoreBands        func(bands []Band, query []uint8, s *Substitutions, g Gaps)

	// spin does rounds of multiply-adds in registers alone, spinFlops operations
	// in each. It is the peak that benchmarks compare with; plain Go has none.
	spin      func(rounds int)
	spinFlops int
}

var portable = routines{
	name:              "go",
	panels:            eachPanel(panelGo),
	addScaled:         addScaledGo,
	product:           productGo,
	gate:              gateGo,
	gateGradient:      gateGradientGo,
	normalise:         normaliseGo,
	normaliseGradient: normaliseGradientGo,
	filter:            filterGo,
	filterGradient:    filterGradientGo,
	scan:              scanGo,
	scanGradient:      scanGradientGo,
	scoreWindows:      scoreWindowsGo,
	scoreBands:        scoreBandsGo,
}

var active = fastest()

// Name says which instructions are in use: "avx2", "neon" or "go".
func Name() string { return active.name }
