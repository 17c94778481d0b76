package eval

import (
	"fmt"
	"strconv"
	"strings"
)

// Protocol says which items are tested by a model trained on which. Its
// values are the three constants, and "N-fold" for any N of 2 or more.
type Protocol string

const (
	// Jackknife leaves out one item, or one group, at a time.
	Jackknife Protocol = "jackknife"
	// Resubstitution tests on the training items, and so flatters a method.
	Resubstitution Protocol = "resubstitution"
	// HoldOut tests once, on a fifth of the items.
	HoldOut Protocol = "holdout"
)

// NFold returns the protocol that tests each of n parts in turn.
func NFold(n int) Protocol { return Protocol(strconv.Itoa(n) + "-fold") }

// ParseProtocol accepts a protocol's name, leave-one-out, or hold-out.
func ParseProtocol(name string) (Protocol, error) {
	switch p := Protocol(strings.ToLower(name)); p {
	case Jackknife, "leave-one-out":
		return Jackknife, nil
	case HoldOut, "hold-out":
		return HoldOut, nil
	case Resubstitution:
		return p, nil
	default:
		if n := p.parts(); n >= 2 {
			return NFold(n), nil
		}
	}
	return "", fmt.Errorf("unknown protocol %q; use jackknife, resubstitution, holdout, or N-fold with N of 2 or more, such as 10-fold", name)
}

// parts returns the N of N-fold, or 0.
func (p Protocol) parts() int {
	number, ok := strings.CutSuffix(string(p), "-fold")
	if n, err := strconv.Atoi(number); ok && err == nil {
		return n
	}
	return 0
}
