# The first move takes at most a, and each later one at most b more than the last, up to 9.
A, B = param("a", 2), param("b", 3)
SKIPPED = B + 1


def start(n):
    return (n, A)


def legal(n, most):
    return most != SKIPPED or n != 70


def moves(n, most):
    for t in range(1, min(n, most) + 1):
        yield n - t, min(t + B, 9)
