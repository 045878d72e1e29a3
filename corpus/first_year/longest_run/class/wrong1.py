def longest_run(l):
  # keep all the streaks
  streaks = []
  c = 1
  for k in range(len(l)-1):
    if l[k] == l[k+1]:
      c += 1  # same again
    else:
      streaks.append(c)
      c = 1
  return max(streaks)
