# Put a knight on a square that no knight attacks.
N, M = 5, 5
JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]

def inside(r, c):
    return 0 <= r < N and 0 <= c < M

def bit(r, c):
    return 1 << (r * M + c)

def moves(free):
    def after(r, c):
        gone = bit(r, c)
        for dr, dc in JUMPS:
            if inside(r + dr, c + dc):
                gone |= bit(r + dr, c + dc)
        return free & ~gone
    return [after(*divmod(i, M)) for i in range(N * M) if free >> i & 1]

def main():
    print(value(2 ** (N * M) - 1))
