# CSES 1098, Nim Game II: take 1, 2 or 3 from one heap.
def moves(*heaps):
    return [heaps[:i] + (heaps[i] - t,) + heaps[i + 1:] for i in range(len(heaps)) for t in [1, 2, 3]]
