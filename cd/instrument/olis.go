package instrument

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"pleat/cd"
)

const olisMagic = "<Olis dataset"

var errOlisDamaged = errors.New("this Olis file is cut short or damaged; copy it again without changing its line endings, or export it as text")

// olisAxis is the content of an XAxis, YAxis or ZAxis element.
type olisAxis struct {
	fields map[string]string
	values []float64 // of BinData
}

func (a olisAxis) title() string { return joinNames(a.fields["Name"], a.fields["Units"]) }

func (a olisAxis) count() int {
	n, _ := strconv.ParseUint(a.fields["Number of Points"], 10, 24)
	return int(n)
}

// points returns the axis's own values, or those that its start and step give.
func (a olisAxis) points() ([]float64, error) {
	if a.values != nil {
		return a.values, nil
	}
	start, ok1 := leadingNumber(a.fields["Start"])
	step, ok2 := leadingNumber(a.fields["Step"])
	if !ok1 || !ok2 || strings.EqualFold(a.fields["IsLinear"], "False") {
		return nil, errOlisDamaged
	}
	return evenAxis(start, step, a.count()), nil
}

// readOlis reads a .ols file. It has a tag or a value on each line, but is not
// XML: names have spaces, and BinData holds raw little-endian float64s.
func readOlis(data []byte) (cd.Measurement, error) {
	m := cd.Measurement{Format: "Olis"}
	axes := map[string]*olisAxis{}
	var open *olisAxis
	var tag, name string
	for len(data) > 0 {
		var line []byte
		line, data, _ = bytes.Cut(data, []byte("\n"))
		switch text := string(bytes.TrimSpace(line)); {
		case text == "<XAxis>", text == "<YAxis>", text == "<ZAxis>":
			open = &olisAxis{fields: map[string]string{}}
			axes[text[1:2]] = open
		case text == "</XAxis>", text == "</YAxis>", text == "</ZAxis>":
			open = nil
		case text == "<BinData>" && open != nil:
			n := open.count()
			if open == axes["Z"] && axes["X"] != nil && axes["Y"] != nil {
				n = axes["X"].count() * axes["Y"].count()
			}
			if n > len(data)/8 || !bytes.HasPrefix(bytes.TrimLeft(data[8*n:], "\r\n"), []byte("</BinData>")) {
				return m, errOlisDamaged
			}
			open.values = make([]float64, n)
			_, _ = binary.Decode(data, binary.LittleEndian, open.values) // the length is checked
			data = data[8*n:]
		case text == "</Dataset>":
			if err := addOlisDataset(&m, name, axes["X"], axes["Y"], axes["Z"]); err != nil {
				return m, err
			}
			clear(axes)
		case strings.HasPrefix(text, "<"):
			tag = strings.Trim(text, "<>")
		case open != nil:
			open.fields[tag] = text
		case tag == "Name":
			name = text
		case tag == "XAxisIsReversed" && strings.EqualFold(text, "True"):
			return m, errors.New("the x axis is marked as reversed, which leaves the order of the points in doubt; export the file as text")
		}
	}
	if len(axes) > 0 {
		return m, errOlisDamaged
	}
	if len(m.Samples) == 0 {
		return m, errors.New("no data set in this Olis file is in a unit of CD, such as millidegrees; save the CD signal")
	}
	if len(m.Conditions) != len(m.Samples) {
		m.Conditions = nil
	}
	return m, nil
}

var namesScanNumber = pattern(`scan|repeat`)

// addOlisDataset adds the signal z, in which y varies fastest, unless it is not CD.
func addOlisDataset(m *cd.Measurement, name string, x, y, z *olisAxis) error {
	if x == nil || y == nil || z == nil || len(z.values) == 0 || len(z.values) != x.count()*y.count() {
		return errOlisDamaged
	}
	unit, axis := unitIn(z.title()), axisIn(x.title())
	if unit == "" {
		return nil
	}
	if len(m.Samples) > 0 && (unit != m.Unit || axis != m.Axis) {
		return fmt.Errorf("the data set %q differs from the first in its unit or its axis; save each as a file of its own", name)
	}
	m.Unit, m.Axis = unit, axis
	xs, err1 := x.points()
	ys, err2 := y.points()
	if err1 != nil || err2 != nil || len(xs)*len(ys) != len(z.values) {
		return errOlisDamaged
	}
	repeated := len(ys) == 1 || namesScanNumber(y.title())
	for k, condition := range ys {
		scan := cd.Trace{X: xs, Signal: make([]float64, len(xs))}
		for i := range xs {
			scan.Signal[i] = z.values[i*len(ys)+k]
		}
		if !repeated {
			m.Samples = append(m.Samples, cd.Sample{Name: conditionName(condition), Series: name})
			m.Conditions, m.Variable = append(m.Conditions, condition), axisIn(y.title())
		} else if k == 0 {
			m.Samples = append(m.Samples, cd.Sample{Name: name})
		}
		last := &m.Samples[len(m.Samples)-1]
		last.Scans = append(last.Scans, scan)
	}
	return nil
}
