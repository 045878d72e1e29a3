from collections import deque

def find(board, word):
    for sr in range(5):
        for sc in range(5):
            if board[sr][sc] != word[0]:
                continue
            visited = {(sr, sc)}
            todo = deque([(sr, sc, 1)])
            while todo:
                r, c, k = todo.popleft()
                if k == len(word):
                    return True
                for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                    if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in visited and board[a][b] == word[k]:
                        visited.add((a, b))
                        todo.append((a, b, k + 1))
    return False
