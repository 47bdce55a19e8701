# Knock down one pin, or two that stand side by side. A row is a string, such as III.I..IIII.
def moves(row):
    return [row[:i] + "." * k + row[i + k:] for k in (1, 2) for i in range(len(row)) if row[i:i + k] == "I" * k]
