# Codeforces 150A, Win or Freeze: write a divisor other than 1 and n; whoever cannot, wins.
MISERE = True

def legal(n):
    return n >= 1

def moves(n):
    return [d for d in divisors(n) if d != 1 and d != n]
