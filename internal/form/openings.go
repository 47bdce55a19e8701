package form

import "strings"

// OfOpenings limits a statement to the openings of a game, where later states may differ.
func OfOpenings(statement string) string {
	if !strings.HasPrefix(statement, "G(") {
		statement = strings.ToLower(statement[:1]) + statement[1:]
	}
	return "Among openings, " + statement
}
