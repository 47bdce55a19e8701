# Paint a free cell and the free cells to its right and below it.
def moves(grid):
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            if cell == ".":
                after = [list(line) for line in grid]
                for y, x in (r, c), (r + 1, c), (r, c + 1):
                    if y < len(grid) and x < len(row):
                        after[y][x] = "#"
                yield tuple(map("".join, after))

def main():
    print(value(("." * 5,) * 4))
