# Players take turns eating any positive number of sweets of one colour, and whoever eats the last one loses.
# Input: t <= 474; per case n <= 47, then n counts from 1 to 4747. Output: John or Brother.
MISERE = True


def moves(n):
    return range(n)


def main():
    for _ in range(int(input())):
        input()
        print("John" if wins(parts(*map(int, input().split()))) else "Brother")
