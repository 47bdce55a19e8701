# A move removes one card together with all that are strictly smaller, and whoever cannot move loses.
# Input: n <= 10^5, then n cards from 1 to 10^5. Output: Conan or Agasa.


def moves(cards):
    for i, c in enumerate(cards):
        yield tuple(x for j, x in enumerate(cards) if j != i and x >= c)


def main():
    input()
    print("Conan" if wins(tuple(map(int, input().split()))) else "Agasa")
