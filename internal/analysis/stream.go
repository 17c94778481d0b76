package analysis

import (
	"context"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"

	"pleat/sequence/protein"
)

// InOrder applies work to each item that produce sends, on the given number of
// goroutines, and passes the results to emit in the order sent. It holds a few
// items for each goroutine, however many there are. send fails once emit has.
func InOrder[T, R any](ctx context.Context, threads int, produce func(send func(T) error) error, work func(T) R, emit func(R) error) error {
	if threads <= 1 {
		return produce(func(item T) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return emit(work(item))
		})
	}
	group, ctx := errgroup.WithContext(ctx)
	var workers errgroup.Group
	workers.SetLimit(threads)
	defer workers.Wait() //nolint:errcheck // workers return no error
	results := make(chan chan R, 4*threads)
	var produceErr error
	group.Go(func() error {
		defer close(results)
		// What was sent before a failure is still emitted.
		produceErr = produce(func(item T) error {
			result := make(chan R, 1)
			select {
			case results <- result:
			case <-ctx.Done():
				return ctx.Err()
			}
			workers.Go(func() error {
				result <- work(item)
				return nil
			})
			return nil
		})
		return nil
	})
	group.Go(func() error {
		for result := range results {
			if err := emit(<-result); err != nil {
				return err
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	return produceErr
}

// Each returns the producer of a slice's items, for InOrder.
func Each[T any](items []T) func(send func(T) error) error {
	return func(send func(T) error) error {
		for _, item := range items {
			if err := send(item); err != nil {
				return err
			}
		}
		return nil
	}
}

// SequenceReader is a stream of sequences, such as a protein.FASTAReader.
type SequenceReader interface {
	Read() (protein.Sequence, error)
}

// batchResidues is enough work to hide the cost of handing it to a goroutine.
const batchResidues = 8 << 10

// StreamSequences writes what format appends for each sequence, in input order,
// and counts them.
// A record that cannot be read or formatted goes to skip, and the rest go on.
func StreamSequences(ctx context.Context, r SequenceReader, w io.Writer, threads int,
	format func(dst []byte, seq protein.Sequence) ([]byte, error), skip func(error),
) (written int, err error) {
	type record struct {
		seq protein.Sequence
		err error
	}
	type output struct {
		text    []byte
		errs    []error
		records int
	}
	produce := func(send func([]record) error) error {
		var batch []record
		for size, sent := 0, 0; ; {
			seq, err := r.Read()
			if _, skippable := errors.AsType[*protein.RecordError](err); err != nil && !skippable {
				if errors.Is(err, io.EOF) {
					err = nil
				}
				return errors.Join(send(batch), err)
			}
			const perRecord = 16 // in residues
			batch, size = append(batch, record{seq, err}), size+len(seq.Residues)+perRecord
			// Batches start small, so that a few slow records still keep every thread busy.
			if size >= min(batchResidues, sent/(8*max(1, threads))) {
				if err := send(batch); err != nil {
					return err
				}
				batch, size, sent = nil, 0, sent+size
			}
		}
	}
	spare := make(chan []byte, 8*threads)
	work := func(batch []record) (out output) {
		select {
		case out.text = <-spare:
		default:
		}
		for _, rec := range batch {
			if rec.err == nil {
				text, err := format(out.text, rec.seq)
				if err == nil {
					out.text = text
					out.records++
					continue
				}
				rec.err = &protein.RecordError{ID: rec.seq.ID, Err: err}
			}
			out.errs = append(out.errs, rec.err)
		}
		return out
	}
	err = InOrder(ctx, threads, produce, work, func(out output) error {
		written += out.records
		for _, err := range out.errs {
			skip(err)
		}
		_, err := w.Write(out.text)
		select {
		case spare <- out.text[:0]:
		default:
		}
		return err
	})
	return written, err
}
