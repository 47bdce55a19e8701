# A move takes 2i stones from one of two heaps and puts i of them on the other, and whoever cannot loses.
# Input: x y, both from 0 to 10^18. Output: Alice or Brown.


def moves(x, y):
    return [(x - 2 * i, y + i) for i in range(1, x // 2 + 1)] + [(x + i, y - 2 * i) for i in range(1, y // 2 + 1)]


def main():
    x, y = map(int, input().split())
    print("Alice" if wins((x, y)) else "Brown")
