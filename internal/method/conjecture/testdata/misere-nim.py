# POJ 3480, John: Nim in which whoever takes the last stone loses.
MISERE = True

def moves(*heaps):
    return [heaps[:i] + (m,) + heaps[i + 1:] for i in range(len(heaps)) for m in range(heaps[i])]
