# POJ 1704, Georgia and Bob: slide a coin to the left, never onto or past another.
def legal(*coins):
    return all([coins[i - 1] < coins[i] for i in range(1, len(coins))])

def moves(*coins):
    return [coins[:i] + (m,) + coins[i + 1:]
            for i in range(len(coins)) for m in range(coins[i - 1] + 1 if i > 0 else 0, coins[i])]
