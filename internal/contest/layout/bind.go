package layout

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// Bind returns the layout for one game: a field that fills a {name} of its notation,
// or sets one of its params, makes the game and is no part of the position.
func (l Layout) Bind(notation string, params []string) (Layout, error) {
	l.Fields = slices.Clone(l.Fields)
	var err error
	fill(notation, func(name string) string {
		if i := l.Index(name); i >= 0 {
			l.Fields[i].Role = Rule
		} else {
			err = game.BadInput("the game has {%s}, which neither --header nor --case names", name)
		}
		return ""
	})
	if err == nil {
		err = l.bindParams(params)
	}
	if err == nil && len(l.With(Position)) == 0 {
		err = game.BadInput("a case has no position; every name in --case fills the game, or is the length of a list")
	}
	return l, err
}

// bindParams gives each param the field of just its name, or else one that differs
// in letter case alone. A heap whose name is nearly that of a param is a slip.
func (l Layout) bindParams(params []string) error {
	unset := slices.Clone(params)
	set := func(i int, param string) {
		l.Fields[i].Role, l.Fields[i].Param = Rule, param
		unset = slices.DeleteFunc(unset, func(other string) bool { return other == param })
	}
	for _, param := range params {
		if i := slices.Index(l.names(), param); i >= 0 && param != "" {
			set(i, param)
		}
	}
	for i, name := range l.names() {
		if name == "" || l.Fields[i].Param != "" {
			continue
		}
		near := slices.DeleteFunc(slices.Clone(unset), func(param string) bool { return !resembles(name, param) })
		if at := Find(name, near); at >= 0 && l.Index(near[at]) == i {
			set(i, near[at])
		} else if len(near) > 0 && l.Fields[i].Role == Position {
			return game.BadInput("%s in --header or --case is nearly the param %s; spell it so to set the param, or give the heap another name",
				game.Quote(name), phrase.List(near, "or"))
		}
	}
	return nil
}

// resembles reports whether two names are the same but for letter case and
// underscores or, in a name long enough to tell, one slip of the hand.
func resembles(name, param string) bool {
	plain := func(text string) string {
		return strings.ToLower(strings.NewReplacer("_", "", "-", "", " ", "").Replace(text))
	}
	a, b := []rune(plain(name)), []rune(plain(param))
	longest := max(len(a), len(b))
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	numbered := len(a) > 0 && len(b) > 0 && strings.Trim(string(a)+string(b), "0123456789") == "" // heap1 is not heap2
	return len(a)+len(b) == 0 || longest >= 4 && !numbered && (len(a) <= 1 && len(b) <= 1 || swapped)
}

// names returns the name of each field, or "" where it has none to be found by.
func (l Layout) names() []string {
	names := make([]string, len(l.Fields))
	for i, f := range l.Fields {
		if f.Role != Skipped {
			names[i] = f.Name
		}
	}
	return names
}

// Index returns the field that has a name, or -1.
func (l Layout) Index(name string) int { return Find(name, l.names()) }

// Find returns the index of a name, or else of the only one that differs from it in
// letter case alone, or else -1.
func Find(name string, names []string) int {
	if name == "" {
		return -1
	} else if i := slices.Index(names, name); i >= 0 {
		return i
	}
	loosely := func(other string) bool { return strings.EqualFold(name, other) }
	i := slices.IndexFunc(names, loosely)
	if slices.ContainsFunc(names[i+1:], loosely) {
		return -1
	}
	return i
}

// HasHoles reports whether a {name} stands in the notation of a game.
func HasHoles(notation string) bool {
	return fill(notation, func(string) string { return "" }) != notation
}

// Fill replaces each {name} in the notation to which the layout is bound.
func (l Layout) Fill(notation string, value func(field int) string) string {
	return fill(notation, func(name string) string { return value(l.Index(name)) })
}

func fill(notation string, value func(name string) string) string {
	before, rest, opened := strings.Cut(notation, "{")
	name, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return notation
	}
	return before + value(strings.TrimSpace(name)) + fill(after, value)
}
