# Project Euler 509, Divisor Nim: take a proper divisor of the heap.
def legal(n):
    return n >= 1

def moves(n):
    return [n - d for d in divisors(n) if d != n]
