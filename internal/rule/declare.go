package rule

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule/clause"
	"github.com/grundy/grundy/internal/rule/slip"
)

// An entry is one of the functions through which a game is played.
type entry struct {
	name   string
	value  python.Value
	syntax *syntax.Function // nil if the file has no such function

	// It gets a part whole, or else from least to most members; most is -1 for any number.
	whole       bool
	least, most int
}

func (e *entry) defined() bool { return e.syntax != nil }

// arity returns how many numbers a part has, as in game.Info, or 0 if there is no function.
func (e *entry) arity() int {
	if e.most < 0 {
		return game.AnyArity
	}
	return e.least
}

// takes reports whether a tuple may have so many members.
func (e *entry) takes(members int) bool {
	return e.whole && e.least == 1 || members >= e.least && (e.most < 0 || members <= e.most)
}

// hint returns the name of the type with which a whole part is annotated, or "".
func (e *entry) hint() string {
	if !e.whole {
		return ""
	}
	hint := e.syntax.Params[0].Hint
	if generic, ok := hint.(*syntax.Index); ok {
		hint = generic.X
	}
	switch hint := hint.(type) {
	case *syntax.Name:
		return hint.ID
	case *syntax.String:
		return hint.Value
	}
	return ""
}

// load runs the top level under some params, and returns the game that it declares.
func (p *program) load(ctx context.Context, source Source, params map[string]python.Value) (*Game, error) {
	module, asked, err := p.runTop(ctx, p.worker, params)
	if err != nil {
		return nil, err
	}
	g := &Game{program: p, source: source, params: params, asked: asked, compiled: map[int]*compiled{}, starts: map[int]opening{}}
	if err := g.declare(module); err != nil {
		return nil, err
	} else if err := checkParams(p.source.Name, params, asked); err != nil {
		return nil, err
	}
	outer := p.enter(p.budgetOf(ctx, unlimited))
	defer p.leave(outer)
	g.module = clause.Read(source.Name, p.thread, module, g.shape)
	g.describe(module)
	return g, context.Cause(ctx)
}

// declare finds the functions and the convention.
func (g *Game) declare(module *python.Module) error {
	g.moves.name, g.legal.name, g.start.name = "moves", "legal", "start"
	for _, e := range []*entry{&g.moves, &g.legal, &g.start} {
		var found bool
		if e.value, found = module.Global(e.name); found && !e.read(g.source.Starlark) {
			return g.faultAt(e.name, "%s must be a function of a position, as in def %[1]s(n); a variable needs another name", e.name)
		}
	}
	if !g.moves.defined() {
		return g.faultAt("moves", "there is no function moves; expected def moves(n), which returns a list of options")
	}
	misere, set := module.Global("MISERE")
	if set && misere.Type() != "bool" {
		return g.faultAt("MISERE", "MISERE is of type %s; expected True or False", misere.Type())
	}
	g.shape = clause.Shape{Arity: g.moves.arity(), Opening: g.start.arity(), HasLegal: g.legal.defined(), Misere: set && misere.Truth(), Spreads: g.source.Starlark}
	if !g.source.Starlark {
		g.shape.Drops = slip.DropsOf(g.moves.syntax, g.legal.defined())
	}
	return nil
}

func (g *Game) faultAt(global, format string, args ...any) error {
	return &Error{File: g.source.Name, Line: g.outline.Line(global), Message: fmt.Sprintf(format, args...)}
}

// read reports whether the entry's value is a function that can be given a part.
func (e *entry) read(spreads bool) bool {
	fn, ok := e.value.Function()
	if !ok {
		return false
	}
	e.syntax = fn.Syntax
	for _, p := range fn.Syntax.Params {
		switch {
		case p.Kind == syntax.Rest:
			e.most = -1
		case p.Kind > syntax.Plain:
		case p.Default == nil:
			e.least++
			fallthrough
		default:
			e.most++
		}
	}
	if e.whole = e.least == 1 && e.most > 0 && !spreads; e.whole {
		e.least = unpacked(fn.Syntax)
		e.most = e.least
	}
	return e.least > 0 || e.most < 0
}

// unpacked returns how many members a function unpacks its parameter into, if it starts so, or else 1.
func unpacked(fn *syntax.Function) int {
	for _, s := range fn.Body {
		if assign, ok := s.(*syntax.Assign); ok && syntax.BindingOf(assign.Value) == fn.Params[0].Name.Binding {
			names, ok := assign.Targets[0].(*syntax.Tuple)
			if ok && !slices.ContainsFunc(names.Elems, func(e syntax.Expr) bool { return syntax.BindingOf(e) == nil }) {
				return max(1, len(names.Elems))
			}
		}
		if doc, ok := s.(*syntax.ExprStmt); !ok || !isString(doc.X) {
			break
		}
	}
	return 1
}

func isString(e syntax.Expr) bool {
	_, is := e.(*syntax.String)
	return is
}

// given returns the function that gets the parts which a user gives.
func (g *Game) given() *entry {
	if g.start.defined() {
		return &g.start
	}
	return &g.moves
}

// describe fills in the game's Info, from the translation if there is one.
func (g *Game) describe(module *python.Module) {
	g.info = game.Info{Name: g.source.Name, Rules: g.summary, Arity: g.shape.Arity, Opening: g.shape.Opening, Misere: g.shape.Misere, Loopy: true}
	g.info.Shaped = slices.Contains([]string{"str", "set", "frozenset", "Set", "FrozenSet"}, g.given().hint())
	var rule *clause.Rule
	if g.shape.Arity != game.AnyArity && !g.info.Shaped {
		rule, _ = g.Rule(g.shape.Arity)
	}
	g.written = func() []*big.Int { return constantsOf(g.outline.Rules, g.thread, module) }
	if g.numeric = rule != nil; g.numeric {
		g.info.Constants, g.info.Splits = rule.Constants(), rule.Splits()
		if takes := rule.Takes(); takes != nil && rule.Start == nil {
			g.takes, g.info.Loopy = takes, false
		}
	} else {
		g.info.Constants = g.written()
		g.info.Splits = g.outline.Moves.Has("parts") || g.outline.Moves.Has("copies")
	}
	slices.SortFunc(g.info.Constants, (*big.Int).Cmp)
	g.info.Constants = slices.CompactFunc(g.info.Constants, nat.Equal)
	g.foldsTruth = g.numeric || !g.tellsTruth
}
