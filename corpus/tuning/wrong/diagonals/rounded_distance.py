import math


def find(board, word):
    spots = {}
    for r, row in enumerate(board):
        for c, ch in enumerate(row):
            spots.setdefault(ch, []).append((r, c))
    chains = [[p] for p in spots.get(word[0], [])]
    for ch in word[1:]:
        chains = [chain + [p] for chain in chains for p in spots.get(ch, [])
                  if p not in chain and int(math.dist(p, chain[-1])) == 1]
    return len(chains) != 0
