# A move knocks down one standing pin, I, or two that touch, and whoever knocks down the last wins.
# Input: t <= 1000; per case n <= 300, then a string of n letters I and X. Output: WIN or LOSE.


def moves(s):
    for i in range(len(s)):
        if s[i] == "I":
            yield s[:i] + "X" + s[i + 1:]
        if s[i:i + 2] == "II":
            yield s[:i] + "XX" + s[i + 2:]


def main():
    for _ in range(int(input())):
        input()
        print("WIN" if wins(input().strip()) else "LOSE")
