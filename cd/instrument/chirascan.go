package instrument

import (
	"errors"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

func isChirascan(head string) bool { return strings.Contains(head, "\nprodatacsv") }

// coordinate is a place along one of a Chirascan file's dimensions.
type coordinate struct{ dimension, value string }

// slab is one block of a property. Its rows and columns each run along a
// dimension, and any further dimensions are fixed.
type slab struct {
	block
	along, across string // across is empty in a file of one dimension
	fixed         []coordinate
}

// readChirascan reads Pro-Data's CSV export, with any of its dimensions:
// wavelength, temperature, time, repeat and cell.
func readChirascan(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{VoltageLimit: photomultiplierLimit}
	if strings.Contains(field(t.Rows, "#DetectorType"), "APD") {
		m.VoltageLimit = avalancheDiodeLimit
	}
	noteUnit(&m, "")
	slabs, err := findSlabs(t)
	if err != nil {
		return m, err
	}
	signals, voltages := slabs["circulardichroism"], slabs["hv"]
	if len(signals) == 0 {
		return m, errors.New("there is no CircularDichroism block under Data; export that property")
	}
	m.Axis = axisIn(signals[0].along)
	var scans []placedScan
	for i, s := range signals {
		var volts []block
		if len(voltages) == len(signals) {
			volts = []block{voltages[i].block}
		}
		found, err := s.scans(m.Axis, volts)
		if err != nil {
			return m, err
		}
		scans = append(scans, found...)
	}
	groupScans(&m, scans, func(cell string) string { return field(t.Rows, "#Sample"+cell+":") })
	noteTemperature(&m, field(t.Rows, "#Temperature"))
	return m, nil
}

// findSlabs returns the blocks of each property, by its name in lower case.
func findSlabs(t *table.Table) (map[string][]slab, error) {
	runs, err := findRuns(t, section(t.Rows, "Data:", "History"), 0)
	if err != nil {
		return nil, err
	}
	slabs := map[string][]slab{}
	var property string
	var s slab
	for _, run := range runs {
		s.block = run
		var words []table.Row // the property and the axes, in either order
		for _, row := range run.header {
			switch name, fixed := strings.CutSuffix(row.Cell(0), ":"); {
			case fixed && len(row.Cells) > 1:
				s.fixed = withCoordinate(s.fixed, coordinate{name, row.Cell(1)})
			case !fixed && !table.IsNumber(row.Cell(1)):
				words = append(words, row)
			}
		}
		axes := slices.IndexFunc(words, func(r table.Row) bool { return len(r.Cells) > 1 })
		if axes < 0 && len(words) != 2 || len(words) > 2 {
			return nil, input.Errorf(t.File, run.rows[0].Line, "the lines above this block do not name its property and its axes; export the file again")
		}
		axes = max(0, axes)
		if s.along, s.across = words[axes].Cell(0), words[axes].Cell(1); len(words) == 2 {
			property = strings.ToLower(words[1-axes].Cell(0))
		}
		upright, err := s.upright()
		if err != nil {
			return nil, err
		}
		slabs[property] = append(slabs[property], upright)
	}
	return slabs, nil
}

func withCoordinate(place []coordinate, c coordinate) []coordinate {
	return append(slices.DeleteFunc(slices.Clone(place), func(old coordinate) bool { return old.dimension == c.dimension }), c)
}

// upright makes the rows run along the wavelength if that was scanned, and never
// along the repeats or the cells.
func (s slab) upright() (slab, error) {
	scanned := namesWavelength(s.across) && len(s.heading().Cells) > minPoints
	if s.across == "" || !scanned && !strings.EqualFold(s.along, "Repeat") && !strings.EqualFold(s.along, "Cell") {
		return s, nil
	}
	heading := s.heading()
	if len(heading.Cells) != s.width() {
		return s, input.Errorf(s.table.File, heading.Line, "this line does not give a value for each column under it; export the file again")
	}
	runs, err := findRuns(s.table, transposed(append([]table.Row{heading}, s.rows...)), 0)
	if err == nil && len(runs) != 1 {
		err = errNoSpectrum
	}
	if err != nil {
		return s, err
	}
	return slab{runs[0], s.across, s.along, s.fixed}, nil
}

// placedScan is a scan with its place along the other dimensions.
type placedScan struct {
	cd.Trace
	place []coordinate
}

// scans returns each column of each ramp. voltages is empty or the matching block.
func (s slab) scans(axis cd.Axis, voltages []block) ([]placedScan, error) {
	passes, err := splitPasses([]block{s.block}, axis)
	if err != nil {
		return nil, err
	}
	voltages, _ = splitPasses(voltages, axis) // a bad voltage is no reason to refuse a signal
	var scans []placedScan
	for column, width := 1, s.width(); column < width; column++ {
		for i, pass := range passes {
			var volts *block
			if len(voltages) == len(passes) {
				volts = &voltages[i]
			}
			trace, err := pass.traceWithVoltages(column, volts)
			if err != nil {
				return nil, err
			}
			scans = append(scans, placedScan{trace, slices.Concat(s.fixed, []coordinate{{s.across, s.heading().Cell(column)}, {"", pass.ramp}})})
		}
	}
	return scans, nil
}

// groupScans makes a sample of the scans that differ only in their repeat, and
// names it by the dimensions that vary. A place that is visited again, as on the
// way down from a melt, is another sample.
func groupScans(m *cd.Measurement, scans []placedScan, cellName func(cell string) string) {
	first, varies := map[string]string{}, map[string]bool{}
	for _, scan := range scans {
		for _, c := range scan.place {
			if _, seen := first[c.dimension]; !seen {
				first[c.dimension] = c.value
			}
			varies[c.dimension] = varies[c.dimension] || c.value != first[c.dimension]
		}
	}
	type visit struct {
		name  string
		count int
	}
	visits, places := map[coordinate]int{}, map[visit]int{}
	for _, scan := range scans {
		var sample cd.Sample
		var repeat string
		var conditions []float64
		for _, c := range scan.place {
			value, _ := leadingNumber(c.value)
			switch axis := axisIn(c.dimension); {
			case strings.EqualFold(c.dimension, "Repeat"):
				repeat = c.value
			case !varies[c.dimension] && namesWavelength(c.dimension):
				m.Monitored = value
			case !varies[c.dimension] || c.value == "":
			case m.Axis == cd.Wavelength && conditions == nil && (axis == cd.Temperature || axis == cd.Denaturant || axis == cd.Time):
				conditions, m.Variable = []float64{value}, axis
			case strings.EqualFold(c.dimension, "Cell"):
				sample.Series = joinNames(sample.Series, joinNames("cell "+c.value, cellName(c.value)))
			default:
				sample.Series = joinNames(sample.Series, joinNames(strings.ToLower(c.dimension), c.value))
			}
		}
		if sample.Name = sample.Series; conditions != nil {
			sample.Name = joinNames(sample.Name, conditionName(conditions[0]))
		}
		visits[coordinate{sample.Name, repeat}]++
		key := visit{sample.Name, visits[coordinate{sample.Name, repeat}]}
		if _, known := places[key]; !known {
			places[key] = len(m.Samples)
			m.Samples, m.Conditions = append(m.Samples, sample), append(m.Conditions, conditions...)
		}
		own := &m.Samples[places[key]]
		own.Scans = append(own.Scans, scan.Trace)
	}
	if len(m.Conditions) != len(m.Samples) {
		m.Conditions = nil
	}
}
