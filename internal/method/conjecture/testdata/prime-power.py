# Divide by a power of one prime: Nim on the exponents.
def legal(n):
    return n >= 1

def moves(n):
    return [n // q for p in divisors(n) if is_prime(p) for q in powers(p, n) if q > 1 and n % q == 0]
