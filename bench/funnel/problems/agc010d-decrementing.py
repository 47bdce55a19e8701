# A move lowers a number above 1 by 1, and then all are divided by their gcd. Whoever cannot move loses.
# Input: n <= 10^5, then n numbers from 1 to 10^9 whose gcd is 1. Output: First or Second.
from math import gcd


def moves(a):
    for i, x in enumerate(a):
        if x > 1:
            b = a[:i] + (x - 1,) + a[i + 1:]
            g = gcd(*b)
            yield tuple(y // g for y in b)


def main():
    input()
    print("First" if wins(tuple(map(int, input().split()))) else "Second")
