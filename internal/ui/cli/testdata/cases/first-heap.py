def moves(a):
    if not a:
        return []
    return [(x,) + a[1:] for x in range(1, a[0])] + [a[1:]]
