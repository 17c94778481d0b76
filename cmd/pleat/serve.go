package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pleat/internal/web"
)

func (a *app) newServeCommand() *cobra.Command {
	var port uint16
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open pleat as a page in your browser",
		Long: `Serve a page for comparing a spectrum, a sequence and a structure. It listens on
127.0.0.1 only, needs no network, and stores nothing. Stop it with Ctrl-C.`,
		Args: needs(0, 0, "only flags"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			listener, err := web.Listen(cmd.Context(), int(port))
			if err != nil {
				return fmt.Errorf("%w; choose another --port", err)
			}
			fmt.Fprintf(a.stdout, "Open http://%s\n", listener.Addr())
			return web.Serve(cmd.Context(), listener)
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 8222, "the port; 0 takes any free one")
	return cmd
}
