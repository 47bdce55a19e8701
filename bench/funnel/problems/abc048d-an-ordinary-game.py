# A move deletes a letter, not the first or the last, so that no two equal letters touch. Whoever cannot move loses.
# Input: a string of 3 to 10^5 lower-case letters in which no two equal ones touch. Output: First or Second.


def moves(s):
    return [s[:i] + s[i + 1:] for i in range(1, len(s) - 1) if s[i - 1] != s[i + 1]]


def main():
    print("First" if wins(input().strip()) else "Second")
