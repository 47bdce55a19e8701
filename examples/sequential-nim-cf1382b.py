# Take any number of stones from the first heap that has some (Codeforces 1382B).
def moves(a):
    return [(x,) + a[1:] for x in range(1, a[0])] + [a[1:]] if a else []

def main():
    for _ in range(int(input())):
        input()
        print("First" if wins(list(map(int, input().split()))) else "Second")
