# Greedy Nim: take only from a largest heap.
def moves(*heaps):
    i = list(heaps).index(max(heaps))
    return [heaps[:i] + (m,) + heaps[i + 1:] for m in range(heaps[i])]
