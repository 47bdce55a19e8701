# Cut an edge of a graph. What no longer hangs on vertex 0 falls.
from collections import deque

def moves(edges):
    for cut in edges:
        near = {}
        for u, v in edges - {cut}:
            near.setdefault(u, []).append(v)
            near.setdefault(v, []).append(u)
        seen, queue = {0}, deque([0])
        while queue:
            for v in near.get(queue.popleft(), ()):
                if v not in seen:
                    seen.add(v)
                    queue.append(v)
        yield frozenset(e for e in edges if e != cut and e[0] in seen)

def main():
    print(value(frozenset((u, v) for v in range(6) for u in range(v) if (u, v) != (1, 2))))
