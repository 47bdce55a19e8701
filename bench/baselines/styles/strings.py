# Lower a digit, or drop a zero with all that follows it.
def moves(s):
    options = []
    for i, c in enumerate(s[1:], 1):
        if c == "0":
            options.append(s[:i])
        for d in range(int(c)):
            letters = list(s)
            letters[i] = str(d)
            options.append("".join(letters).replace("99", "9").strip())
    return options

def main():
    print(value("n%d" % 86878))
