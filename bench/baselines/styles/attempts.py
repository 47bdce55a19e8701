# Move a token to the left, by as much as a table allows.
STEPS = {n: (1, 2, 5) for n in range(5, 60, 2)}

def moves(tokens):
    for i in range(len(tokens)):
        try:
            steps = STEPS[tokens[i]]
        except KeyError:
            steps = range(1, min(tokens[i], 2) + 1)
        for step in steps:
            yield (*tokens[:i], tokens[i] - step, *tokens[i + 1:])

def main():
    print(value((45, 45, 45)))
