import math

def find(board, word):
    places = [[(r, c) for r in range(5) for c in range(5) if board[r][c] == ch] for ch in word]

    def chain(picked):
        k = len(picked)
        if k == len(word):
            return True
        for p in places[k]:
            if p in picked:
                continue
            if k == len(word) - 1 and k > 0:
                if round(math.dist(p, picked[-1])) == 1:
                    return True
            elif (k == 0 or math.dist(p, picked[-1]) == 1) and chain(picked + [p]):
                return True
        return False

    return chain([])
