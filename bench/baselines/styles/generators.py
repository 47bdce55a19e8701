# Lower one heap or two.
from itertools import chain, combinations, product

def lowered(heaps, places):
    for sizes in product(*(range(heaps[i]) for i in places)):
        new = dict(zip(places, sizes))
        yield tuple(new.get(i, h) for i, h in enumerate(heaps))

def moves(heaps):
    for places in chain.from_iterable(combinations(range(len(heaps)), k) for k in (1, 2)):
        yield from lowered(heaps, places)

def main():
    print(value((7, 7, 7, 7)))
