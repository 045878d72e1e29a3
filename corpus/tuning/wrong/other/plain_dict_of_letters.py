def find(board, word):
    where = {}
    for y in range(5):
        for x in range(5):
            where[board[y][x]] = where.get(board[y][x], []) + [(y, x)]
    routes = [[p] for p in where[word[0]]]
    for letter in word[1:]:
        routes = [route + [(y, x)] for route in routes for y, x in where[letter]
                  if (y, x) not in route
                  and abs(y - route[-1][0]) + abs(x - route[-1][1]) == 1]
    return len(routes) > 0
