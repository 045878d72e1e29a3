from collections import deque

def find(board, word):
    print("Looking for", word)
    q = deque()
    for c in range(5):
        for r in range(5):
            if board[r][c] == word[0]:
                q.append([(r, c)])
    while q:
        p = q.popleft()
        print("trying", p)
        if len(p) == len(word):
            print("yay!")
            return True
        r, c = p[-1]
        for a, b in [(r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c)]:
            if a in range(5) and b in range(5) and (a, b) not in p:
                if board[a][b] == word[len(p)]:
                    q.append(p + [(a, b)])
    print("nope")
    return False
