# From p = 1, players take turns multiplying p by a number from 2 to 9, and whoever first makes it at least n wins.
# Input: until the end, values n from 2 to 2^32 - 1, one to a line. Output: "Stan wins." or "Ollie wins."
import sys


def start(n):
    return 1, n


def moves(p, n):
    return [(p * k, n) for k in range(2, 10)] if p < n else []


def main():
    for line in sys.stdin:
        print("Stan wins." if wins(int(line)) else "Ollie wins.")
