# A move removes a coin that faces up from a ring and turns over its two neighbours, and whoever cannot loses.
# Input: t <= 100; per case n <= 100, then a string of n letters U and D. Output: YES or NO.


def moves(s):
    for i, c in enumerate(s):
        if c == "U":
            rest = list(s[i + 1:] + s[:i])
            for j in (0, -1) if rest else ():
                rest[j] = "D" if rest[j] == "U" else "U"
            yield "".join(rest)


def main():
    for _ in range(int(input())):
        input()
        print("YES" if wins(input().strip()) else "NO")
