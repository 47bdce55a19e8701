# No game that anyone plays: it has every kind of loop and operator that a rule can.
def moves(n):
    found = [d for d in divisors(n) if d < n and is_prime(n // d)]
    found += [n - p for p in powers(3, n) if popcount(n) % 2 == 1]
    found += [m for m in range(n - 5, n // 2, -7) if gcd(m, n) > 2 or (m - 20) // 3 % 5 == 4]
    found += [m for m in range(0, n, 9 + n % 4) if not m & n]
    if n > 10:
        found += [parts(isqrt(n), n >> n % 3 + 1), copies(n % 5, (n ^ 5) // 2), n - (1 << n % 6), n - pow(2, n % 4)]
    return found
