# Take no more than the previous take; the first move may not take everything.
def start(n):
    return (n, max(n - 1, 0))

def moves(n, limit):
    return [(n - t, t) for t in range(1, min(n, limit) + 1)]
