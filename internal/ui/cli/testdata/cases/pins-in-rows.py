# Kayles, with the empty heaps written out.
def moves(n):
    return [parts(a, n - k - a) for k in (1, 2) for a in range(n - k + 1)]

def main():
    for _ in range(int(input())):
        print("A" if wins(parts(*map(int, input().split()))) else "B")
