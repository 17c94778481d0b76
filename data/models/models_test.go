package models

import (
	"testing"

	"pleat/internal/modelfile"
)

func TestEveryModelIsWholeAndAllFitTheBudget(t *testing.T) {
	total := 0
	for _, name := range Names() {
		data, err := Read(name)
		if err != nil {
			t.Fatal(err)
		}
		total += len(data)
		kind, _ := modelfile.KindOf(data)
		if _, err := modelfile.Decode(data, kind, nil); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if total == 0 || total > 15e6 {
		t.Errorf("the models take %d bytes, and may take 15 MB", total)
	}
}
