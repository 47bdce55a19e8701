package main

import "os"

// benchEmitted sets the C++ that emit writes beside a solution written by hand.
func benchEmitted(b *bench) error {
	yardstick, err := b.buildYardstick("judge")
	if err != nil {
		return err
	}
	for _, problem := range judgeProblems() {
		source, err := b.once(command(b.grundy, "emit", "--judge", "51nod-"+problem, "--lang", "cpp"))
		if err != nil {
			return err
		}
		if err := os.WriteFile(b.path("emitted.cc"), []byte(source.output), 0o600); err != nil {
			return err
		}
		emitted, err := b.buildCpp(b.path("emitted.cc"))
		if err != nil {
			return err
		}
		input, work, err := b.judgeInput(problem)
		if err != nil {
			return err
		}
		r, err := b.race(command(emitted).reading(input), command(yardstick, problem).reading(input))
		if err != nil {
			return err
		}
		work = "the C++ of `emit --judge 51nod-" + problem + "`, " + work
		if err := agree(work, r[0].output, r[1].output); err != nil {
			return err
		}
		row(work, r[0], "judge.cc", r[1])
	}
	return nil
}

// emitProblem returns the command that runs the Python which emit writes from a problem's first input.
func emitProblem(b *bench, p problem) []string {
	path := b.path(p.name + ".py")
	if _, err := b.once(command(b.grundy, "emit", p.path, "--lang", "python", "--conjecture", "--sample", p.inputs[0], "-o", path)); err != nil {
		return nil
	}
	return []string{"python3", path}
}
