# Players take turns taking from 1 to m stones from a heap, and whoever takes the last wins.
# Input: t <= 10^5, then t lines n m, both from 1 to 10^9. Output: first or second.
M = param("m", 3)


def moves(n):
    return [n - k for k in range(1, min(n, M) + 1)]


def main():
    for _ in range(int(input())):
        n, m = map(int, input().split())
        print("first" if wins(n, m=m) else "second")
