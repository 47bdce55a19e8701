// Package period finds the period of a table's tail, reduces a period to its
// least form, and states when a finite table proves one.
//
// Everything here takes linear time and constant extra memory. A period that is
// found only fits the table: each family of games has its own proof.
package period

// A Value is one entry of a table.
type Value interface{ ~uint8 | ~uint16 | ~uint32 }

// A Fit says that G(n+Period) = G(n)+Saltus for n ≥ Preperiod.
type Fit struct {
	Preperiod, Period int
	Saltus            int64
}

// Len returns how many heaps determine all the others.
func (f Fit) Len() int { return f.Preperiod + f.Period }

// Find returns the least period with which the last window values repeat
// earlier ones, and the least preperiod for it. The earlier copy may overlap
// the last. A window of half the table finds every period that ends its first
// lap in the first half.
func Find[T Value](values []T, window int) (Fit, bool) {
	p := recur(backwards[T]{values: values}, len(values), window)
	if p == 0 {
		return Fit{}, false
	}
	return Back(values, Fit{Preperiod: len(values) - window - p, Period: p}), true
}

// FindSaltus is Find for a repeat that may be raised by a constant, 0 included.
// It reports false if the nearest repeat is lowered, which cannot go on for ever.
func FindSaltus[T Value](values []T, window int) (Fit, bool) {
	p := recur(backwards[T]{values, true}, len(values)-1, window-1)
	if p == 0 {
		return Fit{}, false
	}
	last := len(values) - 1
	f := Fit{len(values) - window - p, p, int64(values[last]) - int64(values[last-p])}
	if f.Saltus < 0 {
		return Fit{}, false
	}
	return Back(values, f), true
}

// Back lowers the preperiod of f as far as the values allow. They must cover
// f.Len() heaps.
func Back[T Value](values []T, f Fit) Fit {
	for f.Preperiod > 0 && int64(values[f.Len()-1]) == int64(values[f.Preperiod-1])+f.Saltus {
		f.Preperiod--
	}
	return f
}

// Holds reports whether f is well formed and no value contradicts it.
func Holds[T Value](values []T, f Fit) bool {
	if f.Preperiod < 0 || f.Period < 1 || f.Saltus < 0 {
		return false
	}
	for n := f.Preperiod; n < len(values)-f.Period; n++ {
		if int64(values[n+f.Period])-int64(values[n]) != f.Saltus {
			return false
		}
	}
	return true
}

// At returns G(n) according to f. The values must cover f.Len() heaps.
func At[T Value](values []T, f Fit, n int) int64 {
	if n < f.Len() {
		return int64(values[n])
	}
	laps := (n - f.Preperiod) / f.Period
	return int64(values[n-laps*f.Period]) + int64(laps)*f.Saltus
}

// Reduce returns the least period and preperiod of the endless sequence that f
// describes. The values must cover f.Len() heaps.
func Reduce[T Value](values []T, f Fit) Fit {
	f = shrink(f, func(g Fit) bool { return Holds(values[:f.Len()], g) })
	return Back(values, f)
}

// Outcomes returns the least period and preperiod of win and lose in the
// endless sequence of values that f describes. They must cover f.Len() heaps.
// The result may reach one heap past them: read it with At.
func Outcomes[T Value](values []T, f Fit) Fit {
	loses := func(n int) bool { return At(values, f, n) == 0 }
	g := Fit{Preperiod: f.Len(), Period: 1} // a saltus lifts every later lap above 0
	if f.Saltus == 0 {
		g = shrink(f, func(g Fit) bool {
			for n := f.Preperiod; n+g.Period < f.Len(); n++ {
				if (values[n] == 0) != (values[n+g.Period] == 0) {
					return false
				}
			}
			return true
		})
	}
	for g.Preperiod > 0 && loses(g.Preperiod-1) == loses(g.Len()-1) {
		g.Preperiod--
	}
	return g
}

// shrink divides f by one prime after another while the result holds. That
// reaches the least period, because it divides every other.
func shrink(f Fit, holds func(Fit) bool) Fit {
	for prime, rest := 2, f.Period; rest > 1; prime++ {
		if prime > rest/prime {
			prime = rest
		}
		for divides := true; rest%prime == 0; rest /= prime {
			g := Fit{f.Preperiod, f.Period / prime, f.Saltus / int64(prime)}
			if divides = divides && f.Saltus%int64(prime) == 0 && holds(g); divides {
				f = g
			}
		}
	}
	return f
}
