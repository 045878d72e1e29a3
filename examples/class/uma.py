def find(board, word):
    for row in board:
        print "looking in", row
        if word in "".join(row):
            return True
    return False
