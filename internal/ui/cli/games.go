package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/notation"
)

// gamesTopic is "grundy help games". Its text is made only when it is asked for.
func gamesTopic() *cobra.Command {
	topic := &cobra.Command{Use: "games", Short: "The built-in games, and how to write a position"}
	topic.SetHelpFunc(func(command *cobra.Command, _ []string) {
		var text strings.Builder
		for _, entry := range notation.Catalogue() {
			fmt.Fprintf(&text, "  %-16s %s\n", entry.Example, entry.About)
		}
		fmt.Fprintf(command.OutOrStdout(), `Games:
%s  %-16s %s

A number is decimal of any length, a power (2^200) or 7e1000. A part is one number,
or several joined by commas (3,5). A position is one or more parts, and a move
changes one of them. + starts another game: nim 5 + kayles 10 12.
`, &text, "my-game.py", "A rule file: def moves(n): return [n - 1, n - 3]")
	})
	return topic
}

// completeGame offers the built-in games where a game may stand, and else files.
func completeGame(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	if len(args) == 0 || args[len(args)-1] == "+" {
		for _, entry := range notation.Catalogue() {
			if strings.HasPrefix(entry.Example, typed) {
				names = append(names, cobra.CompletionWithDesc(entry.Example, entry.About))
			}
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
