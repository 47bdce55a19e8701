# A move takes stones from exactly half of the heaps, any positive number from each, and whoever cannot loses.
# Input: an even n <= 50, then n heaps from 1 to 50. Output: Alice or Bob.
from itertools import combinations, product


def moves(a):
    for chosen in combinations(range(len(a)), len(a) // 2):
        for left in product(*[range(a[i]) for i in chosen]):
            b = list(a)
            for i, x in zip(chosen, left):
                b[i] = x
            yield tuple(sorted(b))


def main():
    input()
    print("Alice" if wins(sorted(map(int, input().split()))) else "Bob")
