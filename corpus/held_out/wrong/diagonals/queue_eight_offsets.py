from collections import deque

DR = [1, -1, 0, 0, 1, 1, -1, -1]
DC = [0, 0, 1, -1, 1, -1, 1, -1]


def find(board, word):
    for start in range(25):
        row, col = divmod(start, 5)
        if board[row][col] != word[0]:
            continue
        queue = deque([(row, col, 1, {(row, col)})])
        while queue:
            r, c, count, used = queue.popleft()
            if count == len(word):
                return True
            for d in range(8):
                a, b = r + DR[d], c + DC[d]
                if a < 0 or b < 0 or a > 4 or b > 4:
                    continue
                if board[a][b] == word[count] and (a, b) not in used:
                    queue.append((a, b, count + 1, used | {(a, b)}))
    return False
