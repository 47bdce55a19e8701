# Players take turns replacing the largest member of a set by a smaller natural number that is not in it, and whoever cannot loses.
# Input: n from 2 to 3*10^5, then n increasing numbers from 0 to 10^9. Output: Alice or Bob.


def moves(s):
    top = max(s)
    return [s - {top} | {x} for x in range(top) if x not in s]


def main():
    input()
    print("Alice" if wins(frozenset(map(int, input().split()))) else "Bob")
