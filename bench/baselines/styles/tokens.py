# The work of main alone: all the input at once, and then some tables.
import heapq
import sys

def moves(n):
    return range(n)

def main():
    data = [int(word) for word in sys.stdin.buffer.read().split()]
    counts, queue, out = {}, [], []
    for i, x in enumerate(data):
        counts[x] = counts.get(x, 0) + 1
        if i % 4 == 0:
            heapq.heappush(queue, (x, i))
    for x, times in sorted(counts.items(), key=lambda item: item[1]):
        out.append(f"{x} {times} {heapq.heappop(queue)[1] if queue else -1}")
    sys.stdout.write("\n".join(out) + "\n")
