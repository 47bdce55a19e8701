def moves(n):
    if n > 0:
        yield n - 1
    if n > 0 and n % 2 == 0:
        yield parts(n // 2, n // 2 - 1)
