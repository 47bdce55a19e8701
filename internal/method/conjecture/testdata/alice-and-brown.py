# AtCoder ARC072 D, Alice&Brown: take 2i stones from a pile, and put i of them on the other.
def moves(a, b):
    return ([(a - 2 * i, b + i) for i in range(1, a // 2 + 1)] +
            [(a + i, b - 2 * i) for i in range(1, b // 2 + 1)])
