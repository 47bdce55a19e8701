# A move divides n by an odd divisor above 1, or subtracts 1 from an n above 1. Whoever cannot move loses.
# Input: t <= 100, then t values n from 1 to 10^9. Output: Ashishgup or FastestFinger.


def moves(n):
    return [n // d for d in range(3, n + 1, 2) if n % d == 0] + ([n - 1] if n > 1 else [])


def main():
    for _ in range(int(input())):
        print("Ashishgup" if wins(int(input())) else "FastestFinger")
