# Take one or two stones, or take exactly half of an even heap.
def moves(n):
    options = [n - 1, n - 2]
    if n > 0 and n % 2 == 0:
        options.append(n // 2)
    return options
