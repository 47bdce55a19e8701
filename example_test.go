package grundy_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"os"
	"strings"

	"github.com/grundy/grundy"
)

func ExampleSolver_Solve() {
	stones, err := grundy.Parse("take:1,3,4")
	if err != nil {
		log.Fatal(err)
	}
	googol := new(big.Int).Exp(big.NewInt(10), big.NewInt(100), nil)

	var solver grundy.Solver
	answer, err := solver.Solve(context.Background(), stones.Part(big.NewInt(5)), stones.Part(googol))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Winner, "wins; value", answer.Value, answer.Basis)
	fmt.Println("part", answer.Move.Part, "becomes", answer.Move.To)
	// Output:
	// A wins; value 1 proved
	// part 0 becomes [4]
}

func ExampleSolver_Length() {
	stones, err := grundy.Parse("take:1..3")
	if err != nil {
		log.Fatal(err)
	}
	// The winner takes 2, and then makes up each of the loser's takes to 4.
	fmt.Println(new(grundy.Solver).Length(context.Background(), stones.Part(big.NewInt(10))))
	// Output: 5 <nil>
}

func ExampleSolver_Table() {
	kayles, err := grundy.Parse("kayles")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(new(grundy.Solver).Table(context.Background(), kayles, 0, 11))
	// Output: [0 1 2 3 1 4 3 2 1 4 2 6] <nil>
}

func ExampleSolver_Pattern() {
	kayles, err := grundy.Parse("0.77")
	if err != nil {
		log.Fatal(err)
	}
	pattern, err := new(grundy.Solver).Pattern(context.Background(), kayles)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("period", pattern.Period, "from heap", pattern.Preperiod, pattern.Basis)
	// Output: period 12 from heap 71 proved
}

func ExampleGame_Shape() {
	cram, err := grundy.Parse("cram")
	if err != nil {
		log.Fatal(err)
	}
	answer, err := new(grundy.Solver).Solve(context.Background(), cram.Shape("3x4"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Winner, answer.Move.At, answer.Move.To)
	// Output: A [b2 c2] [..../.##./....]
}

func ExampleParseRules() {
	const rules = `
K = param("k", 2)

def moves(n):
    return [n - 1, n // K] if n > 0 else []
`
	ctx := context.Background()
	game, err := grundy.ParseRules(ctx, "divide.py", []byte(rules), map[string]any{"k": 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(new(grundy.Solver).Table(ctx, game, 0, 9))
	// Output: [0 1 2 0 2 0 1 0 1 2] <nil>
}

func ExampleGame_Shape_string() {
	const rules = `
def moves(row):
    return [row[:i] + "--" + row[i + 2:] for i in range(len(row)) if row[i:i + 2] == "++"]
`
	ctx := context.Background()
	flip, err := grundy.ParseRules(ctx, "flip.py", []byte(rules), nil)
	if err != nil {
		log.Fatal(err)
	}
	answer, err := new(grundy.Solver).Solve(ctx, flip.Shape("++++"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Winner, "wins by leaving", answer.Move.To)
	// Output: A wins by leaving [+--+]
}

func ExampleSolver_Run() {
	const problem = `
K = param("k", 1)

def moves(n):
    return [n - t for t in range(1, K + 1)]

def main():
    for _ in range(int(input())):
        n, k = map(int, input().split())
        print("First" if wins(n, k=k) else "Second")
`
	ctx := context.Background()
	game, err := grundy.ParseRules(ctx, "problem.py", []byte(problem), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(new(grundy.Solver).Run(ctx, game, strings.NewReader("2\n1000000000000 9\n7 2\n"), os.Stdout))
	// Output:
	// Second
	// First
	// proved <nil>
}

func ExampleParse_error() {
	_, err := grundy.Parse("take:0,1")
	fmt.Println(errors.Is(err, grundy.ErrBadInput))
	// Output: true
}
