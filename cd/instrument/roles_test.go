package instrument

import (
	"fmt"
	"testing"
)

func TestAVoltageMayStandBeforeItsSignal(t *testing.T) {
	for headings, order := range map[string]string{
		"nm,a,HT,b,HT": "%d,%[2]g,%[3]g,%[4]g,%[5]g\n",
		"nm,HT,a,HT,b": "%d,%[3]g,%[2]g,%[5]g,%[4]g\n",
		"HT,a,HT,b,nm": "%[3]g,%[2]g,%[5]g,%[4]g,%[1]d\n",
	} {
		text := headings + "\n"
		for i := range 10 {
			text += fmt.Sprintf(order, 200+i, -1.5-float64(i), 300.5-float64(i), -2.5-float64(i), 400.5-float64(i))
		}
		m, got := read(t, text), ""
		for _, s := range m.Samples {
			got += fmt.Sprintln(s.Name, s.Scans[0].Signal[0], s.Scans[0].Voltage[:min(1, len(s.Scans[0].Voltage))])
		}
		if got != "a -1.5 [300.5]\nb -2.5 [400.5]\n" || m.Warnings != nil {
			t.Errorf("%s: got %s%v", headings, got, m.Warnings)
		}
	}
}
