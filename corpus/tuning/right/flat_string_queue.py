from collections import deque

def find(board, word):
    flat = "".join("".join(row) for row in board)
    queue = deque([i] for i in range(25) if flat[i] == word[0])
    while queue:
        path = queue.popleft()
        print("trying", path)
        if len(path) == len(word):
            return True
        i = path[-1]
        options = [i - 5, i + 5]
        if i % 5 != 0:
            options.append(i - 1)
        if i % 5 != 4:
            options.append(i + 1)
        for j in options:
            if 0 <= j < 25 and j not in path and flat[j] == word[len(path)]:
                queue.append(path + [j])
    return False
