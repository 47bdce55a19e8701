package rule

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule/clause"
)

// OpenRule is Rule for every value of some params, which are natural numbers. They follow the
// numbers of a state, and those of an opening. The width is that of a state.
func (g *Game) OpenRule(ctx context.Context, width int, params []string) (*clause.Rule, error) {
	module, _, err := g.runTop(ctx, g.worker, g.params)
	if err != nil {
		return nil, err
	}
	defer g.leave(g.enter(g.budgetOf(ctx, unlimited)))
	open, err := clause.ReadOpen(g.source.Name, g.thread, module, g.shape, g.outline.Rules, params)
	if err != nil {
		return nil, err
	}
	rule, err := open.Translate(width)
	if err != nil || g.shape.Opening == 0 {
		return rule, err
	} else if g.shape.Opening == game.AnyArity {
		return nil, &clause.Outside{File: g.source.Name, Line: g.outline.Line("start"), What: "a start of any number of heaps"}
	}
	rule.Start, err = open.Start(g.shape.Opening)
	rule.Opening = g.shape.Opening + len(params)
	return rule, err
}

// IsParam reports whether a global is always just the value of a param, as after P = param("p", []).
func (g *Game) IsParam(global *syntax.Binding, param string) bool {
	uses := slices.DeleteFunc(slices.Clone(g.outline.Rules), func(s syntax.Stmt) bool {
		def, isDef := s.(*syntax.Def)
		return isDef && def.Function == g.moves.syntax || !syntax.Contains(s, func(n syntax.Node) bool { return syntax.BindingOf(n) == global })
	})
	if len(uses) != 1 || len(global.Writes) != 1 {
		return false
	}
	assign, ok := uses[0].(*syntax.Assign)
	if !ok || len(assign.Targets) != 1 || syntax.BindingOf(assign.Targets[0]) != global {
		return false
	}
	call, ok := assign.Value.(*syntax.Call)
	if !ok || len(call.Args) == 0 {
		return false
	}
	callee := syntax.BindingOf(call.Fn)
	name, ok := call.Args[0].(*syntax.String)
	return ok && name.Value == param && callee != nil && callee.Name == "param" && len(callee.Writes) == 0
}
