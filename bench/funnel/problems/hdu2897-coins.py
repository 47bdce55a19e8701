# Players take turns taking from p to q coins, or all of them if fewer than p are left, and whoever takes the last loses.
# Input: until the end, lines n p q with p <= q, all from 1 to 65535. Output: WIN or LOST.
import sys

MISERE = True
P = param("p", 2)
Q = param("q", 4)


def moves(n):
    if 0 < n < P:
        return [0]
    return [n - k for k in range(P, Q + 1) if k <= n]


def main():
    for line in sys.stdin:
        n, p, q = map(int, line.split())
        print("WIN" if wins(n, p=p, q=q) else "LOST")
