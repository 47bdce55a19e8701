def moves(n):
    row = "I" * n
    out = set()
    for w in (1, 2):
        for i in range(n - w + 1):
            out.add(tuple(sorted((len(row[:i]), len(row[i + w:])))))
    return [parts(*p) for p in out]
