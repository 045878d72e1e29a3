class BoggleSolver:
    def __init__(self, board):
        self.board = board
        self.visited = [[False for j in range(5)] for i in range(5)]

    def isValid(self, i, j):
        return (i >= 0 and j >= 0 and i < 5 and j < 5 and self.visited[i][j] == False)

    def solve(self, i, j, word, index):
        if (index == len(word)):
            return True;
        if (not self.isValid(i, j) or self.board[i][j] != word[index]):
            return False;
        self.visited[i][j] = True;
        result = (self.solve(i, j - 1, word, index + 1) or self.solve(i + 1, j, word, index + 1)
                  or self.solve(i - 1, j, word, index + 1) or self.solve(i, j + 1, word, index + 1))
        self.visited[i][j] = False;
        return result;

def find(board, word):
    solver = BoggleSolver(board)
    for i in range(0, 5):
        for j in range(0, 5):
            if (solver.solve(i, j, word, 0) == True):
                return True;
    return False;
