package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// shellBlocks returns the ```sh blocks of a page. Commands that cannot run in a
// test, such as those that install or serve, are in blocks of another kind.
func shellBlocks(t *testing.T, page string) []string {
	text, err := os.ReadFile(filepath.Join("../..", page))
	if err != nil {
		t.Fatal(err)
	}
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no commands", page)
	}
	return blocks
}

// runBlocks runs a page's commands in order, in a folder that has the examples.
// TestMain has put this binary on the path as pleat.
func runBlocks(t *testing.T, page, data string) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	for _, block := range shellBlocks(t, page) {
		cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", strings.ReplaceAll(block, "go run ./cmd/pleat", "pleat"))
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PLEAT_DATA="+data)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s\n%v\n%s", block, err, output[max(0, len(output)-1000):])
		}
	}
}

func TestREADMECommandsRunWithNoData(t *testing.T) { runBlocks(t, "README.md", t.TempDir()) }

func TestCourseCommandsRun(t *testing.T) {
	if os.Getenv("PLEAT_DATA") == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	runBlocks(t, "docs/course.md", os.Getenv("PLEAT_DATA"))
}

func TestLinksBetweenPagesLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(string(text), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page))))
			if err != nil && !errors.Is(err, syscall.EISDIR) || link[2] != "" && !slices.Contains(anchors(string(target)), link[2]) {
				t.Errorf("%s links to %s", page, link[0][2:len(link[0])-1])
			}
		}
	}
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(page string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		name := regexp.MustCompile(`[^\pL\pN_ -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}
