# The work of main alone: many short lines.
def moves(n):
    return range(n)

def main():
    for _ in range(int(input())):
        n, k = map(int, input().split())
        a = list(map(int, input().split()))
        print("First" if (sum(a) + k) % n else "Second", max(a))
