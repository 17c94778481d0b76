package instrument

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/richardlehane/mscfb"

	"pleat/cd"
)

// compoundFileMagic opens every OLE2 file: .jws, and also .xls.
const compoundFileMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

// jwsInfo opens the stream DataInfo.
type jwsInfo struct {
	_                 [3]uint32
	Channels          uint32
	_                 uint32
	Points            uint32
	First, Last, Step float64
	Axis              uint32
	Codes             [3]uint32 // of the channels
}

// The codes of what an axis or a channel holds.
const (
	jwsWavelength = 0x10000103
	jwsCD         = 0x1001
	jwsVoltage    = 0x2001
)

// readJWS reads Spectra Manager 2's own file: Y-Data has one channel after
// another, and X-Data is there if the steps are uneven, as in a melt.
func readJWS(data []byte) (cd.Measurement, error) {
	const remedy = "export it from Spectra Manager as text"
	m := cd.Measurement{Format: "JASCO .jws", Axis: cd.Wavelength, Unit: cd.Millidegrees, VoltageLimit: photomultiplierLimit}
	streams, err := readStreams(data, "DataInfo", "X-Data", "Y-Data")
	if err != nil {
		return m, fmt.Errorf("this binary file is damaged or holds several spectra (%w); %s", err, remedy)
	}
	var info jwsInfo
	if _, err := binary.Decode(streams["DataInfo"], binary.LittleEndian, &info); err != nil {
		return m, errors.New("this binary file is not a JASCO .jws; if it is an old Excel workbook, save it as xlsx or CSV")
	}
	values, n := float32s(streams["Y-Data"]), int(info.Points)
	if info.Channels == 0 || uint64(len(values)) != uint64(info.Channels)*uint64(info.Points) {
		return m, fmt.Errorf("it holds %d values, not %d channels of %d points; %s", len(values), info.Channels, n, remedy)
	}
	scan := cd.Trace{X: float32s(streams["X-Data"])}
	if len(scan.X) != n {
		scan.X = evenAxis(info.First, (info.Last-info.First)/float64(n-1), n)
	}
	for channel, code := range info.Codes[:min(info.Channels, uint32(len(info.Codes)))] {
		switch own := values[channel*n : (channel+1)*n]; code {
		case jwsCD:
			scan.Signal = own
		case jwsVoltage:
			scan.Voltage = own
		}
	}
	if scan.Signal == nil {
		return m, fmt.Errorf("no channel is CD in millidegrees; %s", remedy)
	}
	if info.Axis != jwsWavelength {
		m.Axis = cd.Condition
	}
	m.Samples = []cd.Sample{{Scans: []cd.Trace{scan}}}
	return m, nil
}

// readStreams returns those of the named streams that a compound file has.
func readStreams(data []byte, names ...string) (map[string][]byte, error) {
	file, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	streams := map[string][]byte{}
	for _, entry := range file.File {
		if !slices.Contains(names, entry.Name) {
			continue
		}
		if _, repeated := streams[entry.Name]; repeated {
			return nil, fmt.Errorf("there is a second %s", entry.Name)
		}
		if streams[entry.Name], err = io.ReadAll(io.LimitReader(entry, int64(len(data)))); err != nil {
			return nil, err
		}
	}
	return streams, nil
}

// float32s widens each to the shortest decimal that it stands for, so that 0.1
// is not printed as 0.100000001.
func float32s(data []byte) []float64 {
	values := make([]float64, len(data)/4)
	for i := range values {
		narrow := math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		values[i], _ = strconv.ParseFloat(strconv.FormatFloat(float64(narrow), 'g', -1, 32), 64) // it reads what it writes
	}
	return values
}

func evenAxis(first, step float64, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = math.Round((first+float64(i)*step)*1e6) / 1e6
	}
	return x
}
