package sets

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pleat/cd"
	"pleat/sequence/protein"
)

func loopback(t *testing.T, body string, status int) (Store, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return Store{Dir: t.TempDir(), Sources: map[string]Source{"a/b.txt": {hash([]byte("right")), server.URL}}}, &requests
}

func TestDownloadOnceAndRepairADamagedCopy(t *testing.T) {
	store, requests := loopback(t, "right", http.StatusOK)
	read := func() {
		if data, err := store.Read(t.Context(), "a/b.txt"); string(data) != "right" || err != nil {
			t.Errorf("got %q, %v", data, err)
		}
	}
	var group sync.WaitGroup
	group.Go(read)
	group.Go(read)
	group.Wait()
	before := requests.Load()
	if read(); requests.Load() != before {
		t.Error("a cached file was downloaded again")
	}
	if err := os.WriteFile(store.Path("a/b.txt"), []byte("rig"), 0o600); err != nil {
		t.Fatal(err)
	}
	if read(); requests.Load() != before+1 {
		t.Error("a damaged file was not downloaded again")
	}
}

func TestAFailedDownloadLeavesNothing(t *testing.T) {
	for want, status := range map[string]int{"SHA-256": http.StatusOK, "404": http.StatusNotFound} {
		store, _ := loopback(t, "wrong", status)
		_, err := store.Read(t.Context(), "a/b.txt")
		if entries, _ := os.ReadDir(store.Dir); err == nil || !strings.Contains(err.Error(), want) || len(entries) > 0 {
			t.Errorf("got %v and %d files, want %q", err, len(entries), want)
		}
	}
}

func TestADataFolderIsNeverDownloadedTo(t *testing.T) {
	t.Setenv("PLEAT_DATA", t.TempDir())
	store, err := DefaultStore()
	if err != nil || store.Sources != nil {
		t.Fatalf("got %+v, %v", store, err)
	}
	if _, err := store.References(t.Context(), "sp175"); err == nil || !strings.Contains(err.Error(), "unset PLEAT_DATA") {
		t.Errorf("got %v", err)
	}
	if _, err := store.References(t.Context(), "cb513"); err == nil || !strings.Contains(err.Error(), "neither a file nor a data set for this task (sp175, ") {
		t.Errorf("got %v", err)
	}
}

func TestEveryFileHasAPinnedAddress(t *testing.T) {
	sources := Sources()
	for _, set := range Catalogue() {
		for _, file := range set.Files {
			if s := sources[file]; len(s.SHA256) != 64 || !strings.HasPrefix(s.URL, "https://") {
				t.Errorf("%s: %s has the source %+v", set.Name, file, s)
			}
		}
	}
}

func ownSet(classes string) string {
	text := "My references\nnm;first;second\n"
	for nm := 200; nm <= 240; nm += 2 {
		text += fmt.Sprintf("%d;-%d,5;1,25\n", nm, nm/100)
	}
	return text + classes
}

func TestReadReferences(t *testing.T) {
	got, err := ReadReferences(strings.NewReader(ownSet("Helix;50;10\nSheet;10;40\nTurn;10;10\nOther;30;40\nsequence;mkv;\ncluster;k;k\n")), "f")
	if err != nil {
		t.Fatal(err)
	}
	r := got[0]
	if len(got) != 2 || r.Name != "first" || r.Residues != "MKV" || got[1].Cluster != "k" || cd.KnownClasses(got) != 4 ||
		r.Spectrum.Range() != (cd.Range{Low: 200, High: 240}) || math.Abs(r.Spectrum.At(221)+2.5) > 1e-9 || math.Abs(r.Composition.Of(protein.Helix)-0.5) > 1e-9 {
		t.Errorf("got %+v", got)
	}
	withUnits := strings.Replace(ownSet("helix;50;10\nsheet;10;40\nturn;10;10\nother;30;40\n"), "second\n", "second\nnm;Δε;Δε\n", 1)
	if got, err := ReadReferences(strings.NewReader(withUnits), "f"); err != nil || !strings.Contains(withUnits, "Δε") || got[0].Name != "first" {
		t.Errorf("with a row of units: %+v, %v", got, err)
	}
	for classes, want := range map[string]string{
		"helix;0,5;0,1\nsheet;0,1;0,4\n":                               `no "turn" row`,
		"helix;0,5;0,1\nsheet;0,1;0,4\nturn;0,1;0,1\nother;0,3;0,9\n":  "f:24: the fractions in column 3 sum to 1.5",
		"helix;0,5;0,1\nsheet;0,1;none\nturn;0,1;0,1\nother;0,3;0,4\n": "f:25: column 3",
	} {
		if _, err := ReadReferences(strings.NewReader(ownSet(classes)), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadClusters(t *testing.T) {
	for text, want := range map[string]map[string]Membership{
		"a\ta\na\tb\n": {"a": {"a", ""}, "b": {"a", ""}},
		"My clusters\r\nID,size,Cluster,fold\r\nb,2,k,3\r\n": {"b": {"k", "3"}},
	} {
		if got, err := ReadClusters(strings.NewReader(text), "f"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for name, text := range map[string]string{
		"pandas":          ",id,cluster,fold\n0,a,k,1\n",
		"R's write.csv":   "\"\",\"id\",\"cluster\",\"fold\"\n\"1\",\"a\",\"k\",1\n",
		"R's write.table": "\"id\" \"cluster\" \"fold\"\n\"1\" \"a\" \"k\" 1\n",
		"an empty cell":   "id;note;cluster;fold\n;;;\na;;k;1\n",
		"a description":   "id,note,cluster,fold\na,\"kinase, human\",k,1\n",
		"a whole header":  "id\tcluster\tfold\na kinase, human\tk\t1\n",
		"marked headings": "# id  cluster  fold\n  a   k        1  \n",
	} {
		if got, err := ReadClusters(strings.NewReader(text), "f"); err != nil || !reflect.DeepEqual(got, map[string]Membership{"a": {"k", "1"}}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	if _, err := ReadClusters(strings.NewReader("id\tcluster\na\tk\nb\n"), "f"); err == nil || !strings.HasPrefix(err.Error(), "f:3:") {
		t.Errorf("got %v", err)
	}
}

func FuzzReaders(f *testing.F) {
	f.Add(ownSet("helix;50;10\nsheet;10;40\nturn;10;10\nother;30;40\n"))
	f.Add("id cluster fold\na k 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		references, _ := ReadReferences(strings.NewReader(text), "f")
		for _, r := range references {
			if helix := r.Composition.Of(protein.Helix); !(helix >= 0 && helix <= 1.000001) {
				t.Errorf("read %+v", r)
			}
		}
		if members, err := ReadClusters(strings.NewReader(text), "f"); err == nil && len(members) == 0 {
			t.Error("no clusters and no error")
		}
	})
}

func realStore(t *testing.T) Store {
	if os.Getenv("PLEAT_DATA") == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	store, err := DefaultStore()
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func TestRealFilesMatchTheirHashes(t *testing.T) {
	store := realStore(t)
	for file, source := range Sources() {
		if data, err := store.Read(t.Context(), file); err != nil || hash(data) != source.SHA256 {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestRealReferenceSets(t *testing.T) {
	store := realStore(t)
	for name, want := range map[string]struct{ count, low, unfolded, sequences int }{
		"sp175": {71, 175, 0, 71}, "smp180": {128, 180, 0, 100}, "mp180": {30, 180, 0, 29}, "idp175": {71, 175, 5, 66},
		"sp29": {29, 178, 0, 0}, "sp43": {43, 190, 0, 0}, "sdp48": {48, 190, 5, 0}, "smp56": {56, 190, 0, 0},
	} {
		references, err := store.References(t.Context(), name)
		if err == nil {
			err = store.AddSequences(t.Context(), references)
		}
		if err != nil {
			t.Fatal(err)
		}
		span, _ := cd.SharedRange(references)
		got := want
		got.count, got.low, got.unfolded, got.sequences = len(references), span.Low, 0, 0
		for _, r := range references {
			if r.Unfolded() {
				got.unfolded++
			}
			if r.Residues != "" {
				got.sequences++
			}
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

// The 3line files were converted from the same sources by another program.
func TestRealChainSetsEqualTheirConversions(t *testing.T) {
	store := realStore(t)
	for name, file := range map[string]string{"cb513": "cb513_nsp", "ts115": "ts115", "casp12": "casp12", "test2018": "test2018", "rs126": "rs126", "new364": "new364"} {
		got, err1 := store.Chains(t.Context(), name)
		want, err2 := store.Chains(t.Context(), filepath.Join(store.Dir, "sequence", file+".3line"))
		if err1 != nil || err2 != nil || len(got) != len(want) {
			t.Fatalf("%s: %d against %d chains; %v, %v", name, len(got), len(want), err1, err2)
		}
		for i := range got {
			if got[i].States != want[i].States {
				t.Errorf("%s: %s differs from %s", name, got[i].ID, want[i].ID)
				break
			}
		}
	}
}
