# A move gnaws one of n logs of length m into several equal pieces of length at least k, and whoever cannot loses.
# Input: n m k, each from 1 to 10^9. Output: Timur or Marsel.
K = param("k", 2)


def moves(m):
    return [copies(m // d, d) for d in range(K, m) if m % d == 0]


def main():
    n, m, k = map(int, input().split())
    print("Timur" if wins(copies(n, m), k=k) else "Marsel")
