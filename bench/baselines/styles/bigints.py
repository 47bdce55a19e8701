# Clear two bits that are next to each other, at the top of a long number.
def moves(n):
    return [n ^ (3 << i) for i in range(125, n.bit_length()) if (n >> i) % 4 == 3]

def main():
    print(value((1 << 150) - 1))
