# Cut a branch off a tree, which is a tuple of trees.
def moves(tree):
    for i, branch in enumerate(tree):
        rest = tree[:i] + tree[i + 1:]
        yield rest
        for smaller in moves(branch):
            yield tuple(sorted(rest + (smaller,)))

def main():
    twig = ((), ((),))
    print(value(((twig, twig, ()), (twig, (twig,)), twig)))
