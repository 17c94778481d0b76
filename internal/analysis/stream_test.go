package analysis

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"pleat/sequence/protein"
)

func TestInOrderKeepsOrderAndLooksOnlyALittleAhead(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		var sent atomic.Int64
		next := 0
		err := InOrder(t.Context(), threads, func(send func(int) error) error {
			for i := range 2000 {
				if sent.Add(1); send(i) != nil {
					return errors.New("refused")
				}
			}
			return nil
		}, func(i int) int { return -i }, func(got int) error {
			if ahead := int(sent.Load()) - next; got != -next || ahead > 4*threads+3 {
				return fmt.Errorf("result %d is %d, with %d items sent beyond it", next, got, ahead)
			}
			next++
			return nil
		})
		if err != nil || next != 2000 {
			t.Errorf("%d threads: %d results, %v", threads, next, err)
		}
	}
}

func TestInOrderStopsAnEndlessProducerWhenOutputFails(t *testing.T) {
	for _, threads := range []int{1, 3} {
		err := InOrder(t.Context(), threads, func(send func(int) error) error {
			for {
				if err := send(0); err != nil {
					return err
				}
			}
		}, func(i int) int { return i }, func(int) error { return io.ErrClosedPipe })
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}

// Each record waits for the other, so one batch of both would be a deadlock.
func TestTwoShortRecordsKeepTwoThreadsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, err := protein.NewFASTAReader(strings.NewReader(">a\nMKV\n>b\nGW\n"), "f")
		if err != nil {
			t.Fatal(err)
		}
		meeting := make(chan struct{})
		written, err := StreamSequences(t.Context(), r, io.Discard, 2, func(dst []byte, _ protein.Sequence) ([]byte, error) {
			select {
			case meeting <- struct{}{}:
			case <-meeting:
			}
			return dst, nil
		}, func(err error) { t.Error(err) })
		if written != 2 || err != nil {
			t.Errorf("got %d records, %v", written, err)
		}
	})
}

func TestStreamSequencesSkipsBadRecords(t *testing.T) {
	var fasta, want strings.Builder
	for i := range 3000 {
		body := map[int]string{1000: "", 2000: "P"}
		if bad, ok := body[i]; ok {
			fmt.Fprintf(&fasta, ">s%d\n%s\n", i, bad)
			continue
		}
		fmt.Fprintf(&fasta, ">s%d\nMKVLEGRDWYIFPQ\n", i)
		fmt.Fprintf(&want, "s%d,", i)
	}
	for _, threads := range []int{1, 4} {
		reader, _ := protein.NewFASTAReader(strings.NewReader(fasta.String()), "f")
		var out bytes.Buffer
		var skipped []string
		written, err := StreamSequences(t.Context(), reader, &out, threads, func(dst []byte, seq protein.Sequence) ([]byte, error) {
			if seq.Residues == "P" {
				return append(dst, "half a record"...), errors.New("too short")
			}
			return append(dst, seq.ID+","...), nil
		}, func(err error) {
			record, _ := errors.AsType[*protein.RecordError](err)
			skipped = append(skipped, record.ID)
		})
		if err != nil || written != 2998 || out.String() != want.String() || !slices.Equal(skipped, []string{"s1000", "s2000"}) {
			t.Errorf("%d threads: wrote %d, skipped %v, %v", threads, written, skipped, err)
		}
	}
}
