package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// parsedFlag stores a flag through a parser, so that a bad value is a usage error.
type parsedFlag struct {
	set  func(string) error
	text string
}

func (f *parsedFlag) String() string { return f.text }
func (f *parsedFlag) Type() string   { return "string" }

func (f *parsedFlag) Set(text string) error {
	f.text = text
	return f.set(text)
}

// addParsed adds a flag whose value goes through parse.
func addParsed[T any](cmd *cobra.Command, target *T, name, usage string, parse func(string) (T, error)) {
	cmd.Flags().Var(&parsedFlag{set: func(text string) (err error) {
		*target, err = parse(text)
		return err
	}}, name, usage)
}

// onceFlag takes one value. pflag would keep the last of several, and drop the rest in silence.
type onceFlag struct {
	pflag.Value
	given bool
}

func (f *onceFlag) Set(text string) error {
	if f.given && text != f.String() {
		return errors.New("this flag takes one value for the whole run, and already has " + f.String())
	}
	f.given = true
	return f.Value.Set(text)
}

// takeOnce guards every flag under cmd that a user might repeat for each of several
// files or samples, and that takes only one value.
func takeOnce(cmd *cobra.Command) {
	placeholders := []string{"FILE", "SET", "NAME", "AMOUNT", "ABSORBANCE", "LENGTH"}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if name, _ := pflag.UnquoteUsage(flag); flag.Value.Type() == "string" && slices.Contains(placeholders, name) {
			flag.Value = &onceFlag{Value: flag.Value}
		}
	})
	for _, child := range cmd.Commands() {
		takeOnce(child)
	}
}

// checkFlags is cobra's check of which flags are needed and which go together, in plainer words.
func checkFlags(cmd *cobra.Command) error {
	err := cmd.ValidateFlagGroups()
	if err != nil {
		if clash := regexp.MustCompile(`\[([^]]*)\] were all set$`).FindStringSubmatch(err.Error()); clash != nil {
			err = fmt.Errorf("--%s do not go together; leave one out", strings.ReplaceAll(clash[1], " ", " and --"))
		}
	}
	return errors.Join(cmd.ValidateRequiredFlags(), err)
}

func require(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		if err := cmd.MarkFlagRequired(name); err != nil {
			panic(err) // no such flag
		}
	}
}

// needs checks the count of arguments, and names them if it is wrong. A
// negative most means no limit.
func needs(least, most int, what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return usagef("want %s, but got %d arguments", what, len(args))
		}
		return nil
	}
}

func countUpTo(most int) func(string) (int, error) {
	return func(text string) (int, error) {
		count, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || count < 1 || count > most {
			return 0, fmt.Errorf("want a whole number from 1 to %d", most)
		}
		return count, nil
	}
}

// countsUpTo reads numbers and ranges, such as 1-4,8, and sorts them.
func countsUpTo(most int) func(string) ([]int, error) {
	return func(text string) (counts []int, err error) {
		for field := range strings.SplitSeq(text, ",") {
			var ends []int
			for _, end := range strings.SplitN(field, "-", 2) {
				count, err := countUpTo(most)(end)
				if err != nil {
					return nil, err
				}
				ends = append(ends, count)
			}
			for count := slices.Min(ends); count <= slices.Max(ends); count++ {
				counts = append(counts, count)
			}
		}
		slices.Sort(counts)
		return slices.Compact(counts), nil
	}
}
