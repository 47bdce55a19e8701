# Take a number that divides the heap, or the sum of its digits.
from functools import cache, lru_cache

@cache
def factors(n):
    return [d for d in range(1, n + 1) if n % d == 0]

@lru_cache(maxsize=64)
def digit_sum(n):
    return sum(map(int, str(n)))

def moves(heaps):
    a, b = heaps
    return [(a - d, b) for d in factors(a)] + [(a, b - d) for d in factors(b)] + [(a - 1, b - digit_sum(b))] * (a * b > 0)

def main():
    print(value((400, 400)))
