//go:build !purego

package kernel

// fastest replaces the routines that take nine tenths of the time of a
// prediction. Go requires NEON of every arm64 processor.
func fastest() routines {
	r := portable
	r.name, r.panels, r.filter = "neon", eachPanel(panelNEON), filterNEON
	r.spin, r.spinFlops = spinNEON, 24*4*2
	return r
}

func panelNEON(c, start, b Matrix, a []float32, rowStep, depthStep int)
func filterNEON(y, x, taps Matrix)
func spinNEON(rounds int)
