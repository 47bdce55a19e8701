# Play ends with two letters in turn, so the ends fix the parity of the final length.
from random import choice, randint
from string import ascii_lowercase

from lib import Tokens, run


def make(large, lose, shape):
    letters, s = ascii_lowercase[:26 if large and shape % 2 else 3], ["a"]
    for _ in range(randint(99990, 99999) if large else randint(2, 9)):
        s.append(choice(letters.replace(s[-1], "")))
    return "".join(s)


run(Tokens.word, lambda s: (len(s) % 2 == 1) != (s[0] == s[-1]), make, words=("First", "Second"))
