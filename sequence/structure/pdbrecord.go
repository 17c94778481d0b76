package structure

import (
	"bytes"
	"fmt"
	"regexp"
	"sync"
)

// record is a line of a PDB file.
type record []byte

// columns returns the text from first to last, counted from 1 as the format's
// documentation does.
func (r record) columns(first, last int) []byte {
	return bytes.TrimSpace(r[min(first-1, len(r)):min(last, len(r))])
}

func (r record) text(first, last int) string { return string(r.columns(first, last)) }

// name allows for serial numbers that have spilled or slid into it.
func (r record) name() []byte {
	if bytes.HasPrefix(r, []byte("ATOM")) {
		return r[:4]
	}
	if bytes.HasPrefix(r, []byte("TER")) {
		return r[:3]
	}
	return r.columns(1, 6)
}

// aligned reports that an atom's coordinates are in their columns.
func (r record) aligned() bool {
	if len(r) < 54 {
		return false
	}
	if r[34] == '.' && r[42] == '.' && r[50] == '.' {
		return true
	}
	_, err := parsePosition(r.columns(31, 38), r.columns(39, 46), r.columns(47, 54))
	return err == nil
}

// spacedAtom matches the kind, name, residue, chain, number, insertion code,
// coordinates, and a B-factor if two decimals tell it from a PQR file's radius.
var spacedAtom = sync.OnceValue(func() *regexp.Regexp {
	const coordinate = `\s+(-?\d{1,4}\.\d{3})`
	return regexp.MustCompile(`^(ATOM|HETATM)\s*\d+\s+(\S{1,4})\s+(\S{1,4})\s+(?:(\S)\s+)?(-?\d{1,4})([A-Z]?)` +
		coordinate + coordinate + coordinate + `(?:\s+[\d.]+\s+(\d{1,3}\.\d\d)\b)?`)
})

// realigned puts back into columns an atom that spaces or tabs divide, as in
// PQR files and pasted text. Anything else is returned as it is.
func (r record) realigned() record {
	f := spacedAtom().FindSubmatch(r)
	if f == nil {
		return r
	}
	return fmt.Appendf(nil, "%-12s%-4s %-4s%1s%4s%1s   %8s%8s%8s%12s", f[1], f[2], f[3], f[4], f[5], f[6], f[7], f[8], f[9], f[10])
}
