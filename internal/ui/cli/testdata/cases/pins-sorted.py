MISERE = True
def moves(n):
    out = set()
    for w in (1, 2):
        for i in range(n - w + 1):
            out.add(tuple(sorted((i, n - i - w))))
    return [parts(*p) for p in out]
