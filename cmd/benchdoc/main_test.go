package main

import "testing"

func TestRewriteFillsOnlyBenchmarkTables(t *testing.T) {
	const (
		before = "Text\n\n| `pleat bench` | `q3` | `ece` |\n|---|---|---|\n"
		after  = "\n| Flag | Meaning |\n|---|---|\n| `--data` | 0.5 |\n"
	)
	got, err := rewrite(before+"| `sequence --data x` | 0.1 | 0.2 |\n"+after, func(arguments string) ([]byte, error) {
		if arguments != "sequence --data x" {
			t.Errorf("ran %q", arguments)
		}
		return []byte("method\tprotocol\tmetric\tvalue\tlow\na\tp\tece\t0.0100\t0\nb\tp\tq3\t0.6834\t0\nb - a\tp\tq3\t0.0500\t0\n"), nil
	})
	if want := before + "| `sequence --data x` | 0.683 | – |\n" + after; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
