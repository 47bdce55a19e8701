package rule

import (
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule/clause"
)

// RowRule returns the translation for strings, or for tuples of numbers, of any length.
// Without one it returns a *clause.Outside.
func (g *Game) RowRule(letters bool) (*clause.RowRule, error) { return g.module.TranslateRow(letters) }

// MovesAlone returns the text of moves, or nil if a legal also has a say in the options.
func (g *Game) MovesAlone() *syntax.Function {
	if g.shape.HasLegal {
		return nil
	}
	return g.moves.syntax
}
