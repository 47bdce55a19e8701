# POJ 2505, A multiplication game: multiply p, from 1, by 2 to 9 until it reaches n.
def start(n):
    return (1, n)

def moves(p, n):
    if p >= n:
        return []
    return [(p * m, n) for m in range(2, 10)]
