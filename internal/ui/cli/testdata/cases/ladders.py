def moves(n):
    if n == 0: return []
    r = [n - 1, n - 2] if n > 1 else [0]
    if n % 7 == 3: r.append(n + 2)
    if n % 100 == 99: r.append(n + 1)
    return r
