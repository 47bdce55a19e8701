# Every game has as many moves as a stack cancels pairs.
from random import randint
from string import ascii_lowercase

from lib import Tokens, run, word


def solve(s):
    stack = []
    for c in s:
        if stack and stack[-1] == c:
            stack.pop()
        else:
            stack.append(c)
    return (len(s) - len(stack)) // 2 % 2 == 1


def make(large, lose, shape):
    return word(randint(99990, 10**5) if large else randint(1, 10), ascii_lowercase[:26 if large and shape % 2 else 3])


run(Tokens.word, solve, make, words=("Yes", "No"))
