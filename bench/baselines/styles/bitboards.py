# Put a queen on a square that no queen attacks. The free squares are the bits of a long number.
M = [sum(1 << (y * 12 + x) for y in range(12) for x in range(12) if y == r or x == c or abs(y - r) == abs(x - c)) for r in range(12) for c in range(12)]
def moves(b):
    m = b
    while m:
        low = m & -m
        yield b & ~M[low.bit_length() - 1]
        m ^= low
def main(): print(value(sum(1 << (y * 12 + x) for y in range(4, 12) for x in range(8))))
