# Codeforces 1370C, Number Game: divide by an odd divisor above 1, or subtract 1.
def legal(n):
    return n >= 1

def moves(n):
    return [n - 1] + [n // d for d in divisors(n) if d > 1 and d % 2 == 1]
