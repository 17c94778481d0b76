package structure

import (
	"math"
	"strings"
)

// readConfidence decides whether the B-factors are pLDDT. Prediction programs
// that write no header still give themselves away by one value per residue.
func (b *builder) readConfidence(drafts []*draft) {
	low, high, uniform := math.Inf(1), math.Inf(-1), true
	for _, d := range drafts {
		if d.Complete {
			low, high, uniform = min(low, d.BFactor), max(high, d.BFactor), uniform && d.uniformB
		}
	}
	scale := 1.0
	if high <= 1 { // as from ESMFold
		scale = 100
	}
	method := strings.ToUpper(b.Method)
	experimental := method != "" && !strings.Contains(method, "MODEL") && !strings.Contains(method, "PREDICT")
	if b.Predicted = !experimental && 0 <= low && low < high && high <= 100 && (b.claimsAI || uniform && low > 0 && high*scale > 50); b.Predicted {
		for i := range drafts {
			drafts[i].BFactor *= scale
		}
	}
}

func (b *builder) noteProvenance(text string) {
	text = strings.ToUpper(text)
	for _, word := range []string{"ALPHAFOLD", "ESMFOLD", "COLABFOLD", "PLDDT"} {
		b.claimsAI = b.claimsAI || strings.Contains(text, word)
	}
}
