def around(n):
    return [m for m in range(25) if abs(m // 5 - n // 5) + abs(m % 5 - n % 5) == 1]

NEXT_TO = [around(n) for n in range(25)]


def find(board, word):
    letters = sum(board, [])
    path = []
    choices = [iter(range(25))]
    while choices:
        n = next(choices[-1], None)
        if n is None:
            choices.pop()
            path = path[:-1]
        elif n not in path and letters[n] == word[len(path)]:
            path.append(n)
            if len(path) == len(word):
                return True
            choices.append(iter(NEXT_TO[n]))
    return False
