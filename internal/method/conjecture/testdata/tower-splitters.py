# HackerRank, Tower Breakers Again: break a tower into two or more equal ones.
def legal(n):
    return n >= 1

def moves(n):
    return [copies(d, n // d) for d in divisors(n) if d > 1]
