# Players take turns erasing a number. Whoever makes the XOR of the rest zero loses, and whoever starts a turn with it zero wins.
# Input: n <= 1000, then n numbers below 2^16. Output: true or false, whether the first player wins.
from functools import reduce
from operator import xor

MISERE = True


def moves(nums):
    if reduce(xor, nums, 0) == 0:
        return []
    return [nums[:i] + nums[i + 1:] for i in range(len(nums))]


def main():
    input()
    print("true" if wins(list(map(int, input().split()))) else "false")
