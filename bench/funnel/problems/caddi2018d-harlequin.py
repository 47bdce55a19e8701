# A move eats one apple each of any non-empty choice of colours, and whoever eats the last apple wins.
# Input: n <= 10^5, then n counts from 1 to 10^9, one to a line. Output: first or second.
from itertools import product


def moves(*a):
    for eaten in product(*[(0, 1) if x else (0,) for x in a]):
        if any(eaten):
            yield tuple(x - e for x, e in zip(a, eaten))


def main():
    a = [int(input()) for _ in range(int(input()))]
    print("first" if wins(a) else "second")
