# HackerRank, Tower Breakers Revisited: lower a tower to a proper divisor of its height.
def legal(n):
    return n >= 1

def moves(n):
    return [d for d in divisors(n) if d != n]
