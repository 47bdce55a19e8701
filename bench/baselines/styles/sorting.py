# Merge two heaps or shrink one. The heaps are a list that is sorted by a key.
def moves(heaps):
    options = []
    for i in range(len(heaps)):
        for left in range(heaps[i]):
            after = list(heaps)
            after[i] = left
            after.sort(key=lambda h: (-h, h % 2))
            while after and after[-1] == 0:
                after.pop()
            options.append(tuple(after))
    return options

def main():
    print(value((11,) * 6))
