# Take the same amount from every heap that is not empty (Codeforces 1965A).
def moves(heaps):
    if not heaps:
        return []
    return [[x - k for x in heaps if x > k] for k in range(1, min(heaps) + 1)]

def main():
    for _ in range(int(input())):
        input()
        heaps = list(map(int, input().split()))
        print("Alice" if wins(heaps) else "Bob")
