package kernel

// AddScaled sets dst to a + scale·b. Dst may be either operand.
func AddScaled(dst, a, b Matrix, scale float32) {
	mustMatch(dst, a, b)
	active.addScaled(dst, a, b, scale)
}

// Product multiplies a and b element by element into dst, which may be either of them.
func Product(dst, a, b Matrix) {
	mustMatch(dst, a, b)
	active.product(dst, a, b)
}

// Gate sets y to value·max(gate, 0), element by element.
func Gate(y, value, gate Matrix) {
	mustMatch(y, value, gate)
	active.gate(y, value, gate)
}

// GateGradient sets the gradients of Gate's inputs from that of its output.
func GateGradient(dValue, dGate, dy, value, gate Matrix) {
	mustMatch(dValue, dGate, dy, value, gate)
	active.gateGradient(dValue, dGate, dy, value, gate)
}

func addScaledGo(dst, a, b Matrix, scale float32) {
	for i := range dst.Rows {
		out, b := dst.Row(i), b.Row(i)
		for j, v := range a.Row(i) {
			out[j] = v + scale*b[j]
		}
	}
}

func productGo(dst, a, b Matrix) {
	for i := range dst.Rows {
		out, b := dst.Row(i), b.Row(i)
		for j, v := range a.Row(i) {
			out[j] = v * b[j]
		}
	}
}

func gateGo(y, value, gate Matrix) {
	for i := range y.Rows {
		out, gate := y.Row(i), gate.Row(i)
		for j, v := range value.Row(i) {
			out[j] = v * max(gate[j], 0)
		}
	}
}

func gateGradientGo(dValue, dGate, dy, value, gate Matrix) {
	for i := range dy.Rows {
		dValue, dGate, value, gate := dValue.Row(i), dGate.Row(i), value.Row(i), gate.Row(i)
		for j, d := range dy.Row(i) {
			if gate[j] > 0 {
				dValue[j], dGate[j] = d*gate[j], d*value[j]
			} else {
				dValue[j], dGate[j] = 0, 0
			}
		}
	}
}
