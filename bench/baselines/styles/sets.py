# Name a number. It goes, with all that divide it or that it divides.
def moves(left):
    options = set()
    for n in left:
        gone = {m for m in left if m % n == 0 or n % m == 0}
        after = set(left)
        after -= gone
        if n in {6, 12} or not any(m in after for m in (n + 100, n - 100)):
            options.add(frozenset(after))
    return options

def main():
    print(value(frozenset(range(6, 78, 3))))
