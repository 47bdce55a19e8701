package table

import (
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
)

// Values is the start of a table, whatever the width of its entries.
type Values interface {
	// Copy fills cells with the values from a heap on.
	Copy(cells []game.Cell, from int)

	// Find is period.Find, or period.FindSaltus.
	Find(window int, saltus bool) (period.Fit, bool)

	// Outcomes is period.Outcomes.
	Outcomes(f period.Fit) period.Fit

	// Plan is code.Plan.
	Plan(c code.Code, f period.Fit) (code.Proof, error)

	// Prove is code.Prove.
	Prove(c code.Code, f period.Fit) (code.Proof, error)
}

type values[T period.Value] []T

func (v values[T]) Copy(cells []game.Cell, from int) {
	for i, value := range v[from : from+len(cells)] {
		cells[i] = game.Cell(value)
	}
}

func (v values[T]) Find(window int, saltus bool) (period.Fit, bool) {
	if saltus {
		return period.FindSaltus(v, window)
	}
	return period.Find(v, window)
}

func (v values[T]) Outcomes(f period.Fit) period.Fit { return period.Outcomes(v, f) }

func (v values[T]) Plan(c code.Code, f period.Fit) (code.Proof, error) { return code.Plan(c, v, f) }

func (v values[T]) Prove(c code.Code, f period.Fit) (code.Proof, error) { return code.Prove(c, v, f) }
