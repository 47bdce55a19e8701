# A move takes one stone from a heap. Whoever cannot, or leaves two equal heaps, loses.
# Input: n <= 10^5, then n heaps from 0 to 10^9. Output: sjfnb if the first player wins, else cslnb.


def moves(*a):
    for i in range(len(a)):
        b = a[:i] + (a[i] - 1,) + a[i + 1:]
        if a[i] > 0 and len(set(b)) == len(b):
            yield b


def main():
    input()
    print("sjfnb" if wins(list(map(int, input().split()))) else "cslnb")
