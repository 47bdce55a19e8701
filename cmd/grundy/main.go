// Command grundy solves impartial games. Run "grundy help" for its commands.
package main

import (
	"os"

	"github.com/grundy/grundy/internal/ui/cli"
)

func main() { os.Exit(cli.Main()) }
