# Take from one heap up to a root or a logarithm of the other.
import math

def moves(heaps):
    a, b = heaps
    most = int(math.sqrt(b) + b ** 0.3 / 2) + math.floor(math.log(b + 1))
    return [(b, a - k) for k in range(1, min(a, most) + 1) if round(k * 1.618) % 3]

def main():
    print(value((250, 250)))
