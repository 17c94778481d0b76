package input

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func packed(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	w.Close()
	return b.String()
}

func TestReadTextGivesOneFormForEveryWayOfSaving(t *testing.T) {
	for name, saved := range map[string]string{
		"plain":     "aΔ\nb\n",
		"CRLF":      "aΔ\r\nb\r\n",
		"CR":        "aΔ\rb\r",
		"UTF-8 BOM": "\xef\xbb\xbfaΔ\nb\n",
		"UTF-16LE":  "\xff\xfea\x00\x94\x03\r\x00\n\x00b\x00\n\x00",
		"UTF-16BE":  "\xfe\xff\x00a\x03\x94\x00\n\x00b\x00\n",
		"gzip":      packed("\xef\xbb\xbfaΔ\r\nb\r\n"),
	} {
		if got, err := ReadText(strings.NewReader(saved), "f", 100); got != "aΔ\nb\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestLineEndingsSurviveAnySplitOfTheStream(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("a\r\n"))).Draw(t, "text")
		got, err := io.ReadAll(&unixLines{r: iotest.OneByteReader(strings.NewReader(text))})
		if want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text); string(got) != want || err != nil {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

func TestReadTextRefuses(t *testing.T) {
	whole := packed(strings.Repeat("a", 4<<20))
	for saved, want := range map[string]string{
		whole:                "f: the file is larger than the limit of 1 MB",
		packed("abc")[:15]:   "f: the gzip file is cut short or damaged",
		"\x1f\x8bnot really": "f: the gzip file is cut short or damaged",
		"a\x00b":             "f: this is a binary file",
	} {
		_, err := ReadText(strings.NewReader(saved), "f", 1<<20)
		if _, located := errors.AsType[*ParseError](err); !located || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHeadLeavesTheFileAsItWas(t *testing.T) {
	saved := packed("\ufeffa\r\n" + strings.Repeat("b", 1<<20))
	head, whole, err := Head(iotest.OneByteReader(strings.NewReader(saved)), "f", 3)
	if err != nil || head != "a\nb" {
		t.Fatalf("got %q, %v", head, err)
	}
	if err := iotest.TestReader(whole, []byte(saved)); err != nil {
		t.Error(err)
	}
}

func TestTextIsHeldOnce(t *testing.T) {
	plain := strings.Repeat("a line\r\n", 1<<20)
	for _, saved := range []string{plain, packed(plain)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		text, err := ReadText(strings.NewReader(saved), "f", int64(len(plain)))
		runtime.ReadMemStats(&after)
		if held := after.TotalAlloc - before.TotalAlloc; err != nil || len(text) != 7<<20 || held > 10<<20 {
			t.Errorf("got %d bytes and %v after allocating %d", len(text), err, held)
		}
	}
}

func TestAFileOverTheLimitIsRefusedWithoutBeingHeld(t *testing.T) {
	const limit = 32 << 20
	sparse, err := os.Create(filepath.Join(t.TempDir(), "large"))
	if err != nil {
		t.Fatal(err)
	}
	defer sparse.Close()
	if err := sparse.Truncate(limit + 1); err != nil {
		t.Fatal(err)
	}
	bomb := strings.Repeat(packed(strings.Repeat("a", 1<<20)), 100)
	for name, r := range map[string]io.Reader{"plain": sparse, "gzip": strings.NewReader(bomb)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ReadText(r, "f", limit)
		runtime.ReadMemStats(&after)
		if held := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "limit of 32 MB") || held > limit/8 {
			t.Errorf("%s: got %v after allocating %d bytes", name, err, held)
		}
	}
}
