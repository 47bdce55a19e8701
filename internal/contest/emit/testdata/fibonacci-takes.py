# Take a Fibonacci number, in a loop that does not translate.
def moves(n):
    a, b = 1, 2
    while a <= n:
        yield n - a
        a, b = b, a + b
