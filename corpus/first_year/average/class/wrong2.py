scores = []
answer = input()
while answer != "done":
    answer = input()
    scores.append(int(answer))
if len(scores) > 0:
    print("Average:", sum(scores) / len(scores))
else:
    print("No marks")
