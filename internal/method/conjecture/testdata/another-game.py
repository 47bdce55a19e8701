# CSES 2208, Another Game: take one coin from each of any heaps.
def moves(*heaps):
    options = [()]
    for h in heaps:
        options = [o + (m,) for o in options for m in [h, h - 1] if m >= 0]
    return options[1:]
