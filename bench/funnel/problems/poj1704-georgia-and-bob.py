# A move slides a coin any distance left along a strip, past no other coin, and whoever cannot move loses.
# Input: t <= 20; per case n <= 1000, then n distinct places from 1 to 10^4. Output: Georgia will win, or Bob will win.


def moves(*p):
    for i, x in enumerate(p):
        for y in range(p[i - 1] + 1 if i else 1, x):
            yield p[:i] + (y,) + p[i + 1:]


def main():
    for _ in range(int(input())):
        input()
        print("Georgia will win" if wins(sorted(map(int, input().split()))) else "Bob will win")
