package kernel

// Scan runs a gated moving average down each column, or up it if reverse is set:
//
//	y[i] = y[i-1] + z·(value[i] - y[i-1]),  z = (1 + g/√(1+g²))/2,  g = gate[i]
//
// starting from zero. This is the pooling of a quasi-recurrent network
// (Bradbury et al., 2017), with a sigmoid that needs no exponential.
func Scan(y, value, gate Matrix, reverse bool) {
	mustMatch(y, value, gate)
	active.scan(y, value, gate, reverse)
}

// ScanGradient sets the gradients of Scan's inputs from that of its output y.
func ScanGradient(dValue, dGate, dy, y, value, gate Matrix, reverse bool) {
	mustMatch(dValue, dGate, dy, y, value, gate)
	active.scanGradient(dValue, dGate, dy, y, value, gate, !reverse)
}

// walk returns the first row and the step of a pass over rows.
func walk(rows int, reverse bool) (first, step int) {
	if reverse {
		return rows - 1, -1
	}
	return 0, 1
}

// sigmoid returns Scan's z, and 1/√(1+g²).
func sigmoid(g float32) (z, root float32) {
	root = inverseRoot(1 + g*g)
	return 0.5 + 0.5*g*root, root
}

func scanGo(y, value, gate Matrix, reverse bool) {
	first, step := walk(y.Rows, reverse)
	for col := 0; col < y.Cols; col += Lanes {
		var state [Lanes]float32
		for n := range y.Rows {
			i := first + n*step
			out, value, gate := y.Row(i)[col:], value.Row(i)[col:], gate.Row(i)[col:]
			for j := range state {
				z, _ := sigmoid(gate[j])
				state[j] += z * (value[j] - state[j])
				out[j] = state[j]
			}
		}
	}
}

// scanGradientGo walks against the scan. It needs no earlier output, because
// (value - y[i-1])·dz/dg equals (value - y[i])·2z/√(1+g²).
func scanGradientGo(dValue, dGate, dy, y, value, gate Matrix, reverse bool) {
	first, step := walk(y.Rows, reverse)
	for col := 0; col < y.Cols; col += Lanes {
		var carried [Lanes]float32
		for n := range y.Rows {
			i := first + n*step
			dValue, dGate, dy := dValue.Row(i)[col:], dGate.Row(i)[col:], dy.Row(i)[col:]
			y, value, gate := y.Row(i)[col:], value.Row(i)[col:], gate.Row(i)[col:]
			for j := range carried {
				z, root := sigmoid(gate[j])
				total := carried[j] + dy[j]
				d := total * z
				dValue[j], dGate[j], carried[j] = d, d*(value[j]-y[j])*2*root, total-d
			}
		}
	}
}
