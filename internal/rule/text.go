package rule

import (
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule/clause"
)

// RowRule returns the translation for strings, or for tuples of numbers, of any length.
// Without one it returns a *clause.Outside.
func (g *Game) RowRule(letters bool) (*clause.RowRule, error) {
	if !letters && !g.foldsTruth { // then True is a member that is not 1
		return nil, &clause.Outside{File: g.source.Name, Line: 1, What: "a way to tell True from 1"}
	}
	return g.module.TranslateRow(letters)
}

// HeapRule returns the translation of moves and legal for one heap, without any start, and
// the subtraction game that it is. Either may be nil.
func (g *Game) HeapRule() (*clause.Rule, *clause.Takes) {
	r := g.compile(1).rule
	if r != nil && g.shape.Opening != 0 {
		return r, r.Takes()
	}
	return r, g.Takes()
}

// MovesAlone returns the text of moves, or nil if a legal, or the check for a slip, also has a say in the options.
func (g *Game) MovesAlone() *syntax.Function {
	if g.shape.HasLegal || len(g.shape.Drops) > 0 {
		return nil
	}
	return g.moves.syntax
}
