from dataclasses import dataclass, field

@dataclass(frozen=True)
class Cell:
    letter: str
    row: int = field(compare=False)
    col: int = field(compare=False)

def find(board, word):
    cells = [Cell(board[r][c], r, c) for r in range(5) for c in range(5)]
    chains = [[x] for x in cells if x.letter == word[0]]
    for ch in word[1:]:
        chains = [chain + [x] for chain in chains for x in cells
                  if x.letter == ch and x not in chain
                  and abs(x.row - chain[-1].row) + abs(x.col - chain[-1].col) == 1]
    return len(chains) >= 1
