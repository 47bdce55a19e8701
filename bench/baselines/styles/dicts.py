# Take any number of heaps of one size, and lower each by one.
from collections import Counter, defaultdict

def moves(heaps):
    sizes = Counter(heaps)
    for size, many in sizes.items():
        for k in range(1, many + 1):
            after = defaultdict(int, sizes)
            after[size] -= k
            after[size - 1] += k
            yield tuple(s for s in sorted(after) if s for _ in range(after[s]))

def main():
    print(value((9,) * 9))
