package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"

	"pleat/internal/analysis"
	"pleat/sequence"
	"pleat/sequence/protein"
)

func TestNamesStayTextInSpreadsheets(t *testing.T) {
	for name, want := range map[string]string{
		"=cmd|' /C calc'": "'=cmd|' /C calc'", "@a": "'@a", "+1+1": "'+1+1", "-0.5": "-0.5", "a\tb\nc\x1b[0m": "a b c [0m", "\xff": "\uFFFD",
	} {
		if got := Cell(name); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}

func TestFixed(t *testing.T) {
	if got := Fixed(-0.0001, 2) + " " + Fixed(math.NaN(), 2) + " " + Fixed(-0.25, 2); got != "0.00 NA -0.25" {
		t.Errorf("got %q", got)
	}
}

func TestAppendProbabilityAgreesWithStrconv(t *testing.T) {
	for i := range 9974 {
		p := float32(i) / 9973
		if got, _ := strconv.ParseFloat(string(appendProbability(nil, p)), 64); math.Abs(got-float64(p)) > 0.000501 {
			t.Fatalf("%v became %v", p, got)
		}
	}
}

func awkwardTrack() Track {
	p := sequence.FromProbabilities(protein.Three, []float32{0.75, 0.125, 0.125, 0.5, 0.25, 0.25, 0, 0, 1, 0.25, 0.75, 0})
	return Track{protein.Sequence{ID: `<b>;"β"&`, Residues: "MKVL"}, []analysis.MethodPrediction{{Method: "m", Prediction: p}}}
}

func framed(t *testing.T, format Format, records int) string {
	var out bytes.Buffer
	err := PredictionFrame(format, protein.Three).Write(&out, func(w io.Writer) error {
		for range records {
			if _, err := w.Write(AppendTrack(nil, format, awkwardTrack())); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPredictionsAsJSON(t *testing.T) {
	for count := range 3 {
		var records []struct {
			ID, States, Confidence string
			Probabilities          map[string][]float64
		}
		if err := json.Unmarshal([]byte(framed(t, JSON, count)), &records); err != nil || len(records) != count {
			t.Fatalf("%d records: %v", count, err)
		}
		for _, r := range records {
			if r.ID != awkwardTrack().ID || r.States != "HHCE" || r.Confidence != "7597" || r.Probabilities["E"][3] != 0.75 {
				t.Errorf("got %+v", r)
			}
		}
	}
}

func TestPredictionsAsGFF3(t *testing.T) {
	const id = "%3Cb%3E%3B%22%CE%B2%22%26"
	want := "##gff-version 3\n##sequence-region " + id + " 1 4\n" +
		id + "\tpleat\tpeptide_helix\t1\t2\t0.625\t.\t.\tstate=H;method=m\n" +
		id + "\tpleat\tbeta_strand\t4\t4\t0.750\t.\t.\tstate=E;method=m\n"
	if got := framed(t, GFF3, 1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFiguresAreWellFormedAndNamesStayText(t *testing.T) {
	images := map[ImageFormat]*bytes.Buffer{SVG: {}, PNG: {}, PDF: {}}
	for format, image := range images {
		if err := TrackFigure([]Track{awkwardTrack()}).Write(image, format); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := png.Decode(images[PNG]); err != nil || !strings.HasPrefix(images[PDF].String(), "%PDF") {
		t.Errorf("a bad PNG or PDF: %v", err)
	}
	var text strings.Builder
	for decoder := xml.NewDecoder(images[SVG]); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
	if !strings.Contains(text.String(), awkwardTrack().ID+", 4 residues") {
		t.Errorf("the SVG's text is %q", text.String())
	}
}
