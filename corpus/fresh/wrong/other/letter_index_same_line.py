def where_letters_are(board):
    places = {}
    for i, row in enumerate(board):
        for j, letter in enumerate(row):
            places.setdefault(letter, []).append((i, j))
    return places


def beside(a, b):
    return a[0] == b[0] or a[1] == b[1]


def chains(places, word, chain):
    """Yield every way to finish the chain."""
    if len(chain) == len(word):
        yield chain
        return
    for spot in places.get(word[len(chain)], []):
        if spot in chain:
            continue
        if not chain or beside(chain[-1], spot):
            yield from chains(places, word, chain + (spot,))


def find(board, word):
    places = where_letters_are(board)
    return next(chains(places, word, ()), None) is not None
