def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find(board, word):
    routes = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while routes:
        route = routes.pop()
        if len(route) == len(word):
            return route
        r, c = route[-1]
        for a, b in [(r - 1, c), (r + 1, c), (r, c + 1), (r, c - 1)]:
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in route and board[a][b] == word[len(route)]:
                routes.append(route + [(a, b)])
    return []
