# Players take turns deleting two equal letters that touch, and whoever cannot loses.
# Input: a string of at most 10^5 lower-case letters. Output: Yes or No.


def moves(s):
    return [s[:i] + s[i + 2:] for i in range(len(s) - 1) if s[i] == s[i + 1]]


def main():
    print("Yes" if wins(input().strip()) else "No")
