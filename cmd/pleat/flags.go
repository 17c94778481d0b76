package main

import (
	"github.com/spf13/cobra"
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
