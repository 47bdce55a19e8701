# Players take turns chopping a log into two of whole lengths, and whoever cannot loses.
# Input: t <= 100; per case n <= 50, then n lengths from 1 to 50. Output: errorgorn or maomao90.


def moves(logs):
    for i, x in enumerate(logs):
        for y in range(1, x):
            yield tuple(sorted(logs[:i] + (y, x - y) + logs[i + 1:]))


def main():
    for _ in range(int(input())):
        input()
        print("errorgorn" if wins(list(map(int, input().split()))) else "maomao90")
