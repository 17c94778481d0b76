package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pleat": main}) }

// TestScripts runs the command lines in testdata. $EXAMPLES is the project's
// examples, and the condition [data] holds when $PLEAT_DATA has the real data.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	data := os.Getenv("PLEAT_DATA")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			// With PLEAT_DATA set, even to an empty folder, nothing is downloaded.
			if env.Setenv("PLEAT_DATA", data); data == "" {
				env.Setenv("PLEAT_DATA", filepath.Join(env.WorkDir, "no-data"))
			}
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "data" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return data != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "between": between},
	})
}

// status CODE COMMAND... runs a command and checks its exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(*exec.ExitError) //nolint:errorlint // Exec does not wrap it
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// between PATTERN LOW HIGH checks the number that the pattern's group captures in stdout.
func between(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile("(?m)" + args[0]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %q", args[0])
	}
	var numbers [3]float64
	for i, text := range []string{match[1], args[1], args[2]} {
		var err error
		numbers[i], err = strconv.ParseFloat(text, 64)
		ts.Check(err)
	}
	if value, low, high := numbers[0], numbers[1], numbers[2]; !(low <= value && value <= high) {
		ts.Fatalf("%q gives %v, want %v to %v", args[0], value, low, high)
	}
}
