# A season is a tuple of (player, goals). `total` adds up one player's goals. `top_scorer` names
# the player with the highest total, the first to appear if there is a tie, or None if nobody played.
config: {function: total}
reference: |
  def total(season, player):
      goals = 0
      for name, scored in season:
          if name == player:
              goals += scored
      return goals

  def top_scorer(season):
      best = None
      for name, _ in season:
          if best is None or total(season, name) > total(season, best):
              best = name
      return best
shown:
  - call: total((), "Ann")
  - call: total((("Ann", 2),), "Ann")
  - call: total((("Ann", 2), ("Bo", 1), ("Ann", 3)), "Ann")
  - call: total((("Ann", 2), ("Bo", 4), ("Cy", 0)), "Bo")
  - call: total((("Ann", 2), ("Bo", 4)), "Di")
  - call: top_scorer(())
  - call: top_scorer((("Ann", 0),))
  - call: top_scorer((("Ann", 1), ("Bo", 4), ("Cy", 2)))
  - call: top_scorer((("Ann", 2), ("Bo", 3), ("Ann", 2)))
  - call: top_scorer((("Bo", 3), ("Cy", 3), ("Ann", 3)))
hidden:
  - call: total((("Cy", 1), ("Cy", 1), ("Bo", 7), ("Cy", 5)), "Cy")
  - call: top_scorer((("Di", 5), ("Ed", 2), ("Flo", 1), ("Ed", 4)))
right:
  - |
    def total(season, player):
        count = 0
        for game in season:
            if game[0] == player:
                count = count + game[1]
        return count

    def top_scorer(season):
        if len(season) == 0:
            return None
        best = season[0][0]
        for game in season:
            if total(season, game[0]) > total(season, best):
                best = game[0]
        return best
  - |
    def total(season, player):
        return sum([g for p, g in season if p == player])

    def top_scorer(season):
        if not season:
            return None
        return max(season, key=lambda x: total(season, x[0]))[0]
  - |
    def total(games, name):
        s = 0
        for i in range(len(games)):
            if games[i][0] == name:
                s += games[i][1]
        return s

    def top_scorer(games):
        most = -1
        who = None
        for i in range(len(games)):
            t = total(games, games[i][0])
            if t > most:
                most = t
                who = games[i][0]
        return who
  - |
    def total(season, player):
        if season == ():
            return 0
        elif season[0][0] == player:
            return season[0][1] + total(season[1:], player)
        else:
            return total(season[1:], player)

    def top_scorer(season):
        winner = None
        high = -1
        for entry in season:
            if total(season, entry[0]) > high:
                high = total(season, entry[0])
                winner = entry[0]
        return winner
  - |
    def total(season, player):
        goals = []
        for x in season:
            if x[0] == player:
                goals.append(x[1])
        return sum(goals)

    def top_scorer(season):
        names = []
        totals = []
        for x in season:
            names.append(x[0])
            totals.append(total(season, x[0]))
        if names == []:
            return None
        return names[totals.index(max(totals))]
  - |
    def total(season, player):
        result = 0
        for name, goals in season:
            if name != player:
                continue
            result += goals
        return result

    def top_scorer(season):
        table = {}
        for name, goals in season:
            if name in table:
                table[name] += goals
            else:
                table[name] = goals
        top = None
        for name in table:
            if top == None or table[name] > table[top]:
                top = name
        return top
  - |
    def total(season, player):
        i = 0
        answer = 0
        while i < len(season):
            if season[i][0] == player:
                answer = answer + season[i][1]
            i = i + 1
        return answer

    def top_scorer(season):
        if season == ():
            return None
        i = 1
        leader = season[0][0]
        while i < len(season):
            if total(season, season[i][0]) > total(season, leader):
                leader = season[i][0]
            i = i + 1
        return leader
  - |
    def total(season, player):
        mine = filter(lambda t: t[0] == player, season)
        return sum(map(lambda t: t[1], mine))

    def top_scorer(season):
        scores = tuple(map(lambda t: total(season, t[0]), season))
        for t in season:
            if total(season, t[0]) == max(scores):
                return t[0]
  - |
    def tally(season):
        d = {}
        for p, g in season:
            d[p] = d.get(p, 0) + g
        return d

    def total(season, player):
        return tally(season).get(player, 0)

    def top_scorer(season):
        d = tally(season)
        if len(d) == 0:
            return None
        return max(d, key=d.get)
  - |
    def total(tup, who):
      n = 0
      for pair in tup:
        name = pair[0]
        goals = pair[1]
        if who == name:
          n += goals
      return n

    def top_scorer(tup):
      best_name = None
      best_goals = 0
      for pair in tup:
        goals = total(tup, pair[0])
        if best_name is None or goals > best_goals:
          best_name = pair[0]
          best_goals = goals
      return best_name
  - |
    def total(season, player):
        found = ()
        for record in season:
            if player in record:
                found += (record[1],)
        return sum(found)

    def top_scorer(season):
        if len(season) < 1:
            return None
        else:
            ranked = sorted(season, key=lambda r: total(season, r[0]), reverse=True)
            return ranked[0][0]
  - |
    def total(season, player):
        return sum(row[1] for row in season if row[0] == player)

    def top_scorer(season):
        players = []
        for row in season:
            if row[0] not in players:
                players.append(row[0])
        star = None
        record = -1
        for p in players:
            if total(season, p) > record:
                record = total(season, p)
                star = p
        return star
  - |
    def total(season, player):
        tot = 0
        for a in season:
            if a[0] == player:
                tot += a[1]
            else:
                tot += 0
        return tot

    def top_scorer(season):
        maximum = 0
        for a in season:
            if total(season, a[0]) > maximum:
                maximum = total(season, a[0])
        for a in season:
            if total(season, a[0]) == maximum:
                return a[0]
        return None
  - |
    def total(season, player):
        if len(season) == 0:
            return 0
        counter = 0
        for (person, number) in season:
            if person == player:
                counter += number
        return counter

    def top_scorer(season):
        if len(season) == 0:
            return None
        top, most = season[0][0], 0
        for (person, number) in season:
            counter = 0
            for (other, n) in season:
                if other == person:
                    counter += n
            if counter > most:
                top, most = person, counter
        return top
  - |
    def total(s, p):
        t = 0
        for e in s:
            t += e[1] if e[0] == p else 0
        return t

    def top_scorer(s):
        b = (None, -1)
        for e in s:
            if total(s, e[0]) > b[1]:
                b = (e[0], total(s, e[0]))
        return b[0]
  - |
    def total(season, player):
        # go through every match
        goal_count = 0
        for match in season:
            name, goals = match
            if name == player:
                goal_count = goal_count + goals
        return goal_count

    def top_scorer(season):
        highest = -1
        scorer = None
        for match in season:
            name, goals = match
            current = total(season, name)
            if current > highest:
                highest = current
                scorer = name
        return scorer

    print(top_scorer((("a", 1), ("b", 2))))
  - |
    def total(season, player):
        totals = {player: 0}
        for item in season:
            if item[0] not in totals:
                totals[item[0]] = 0
            totals[item[0]] += item[1]
        return totals[player]

    def top_scorer(season):
        try:
            all_totals = [total(season, item[0]) for item in season]
            place = all_totals.index(max(all_totals))
            return season[place][0]
        except ValueError:
            return None
  - |
    def total(season, player):
        amount = 0
        while season:
            if season[0][0] == player:
                amount += season[0][1]
            season = season[1:]
        return amount

    def top_scorer(season):
        name = None
        amount = 0
        for k in season[::-1]:
            if total(season, k[0]) >= amount:
                name = k[0]
                amount = total(season, name)
        return name
  - |
    def total(data, player):
        games = [d for d in data if d[0] == player]
        score = 0
        for g in games:
            score += g[1]
        return score

    def top_scorer(data):
        for d in data:
            beaten = False
            for e in data:
                if total(data, e[0]) > total(data, d[0]):
                    beaten = True
            if not beaten:
                return d[0]
        return None
  - |
    def total(season, player):
        x = 0
        for index, value in enumerate(season):
            if value[0] == player:
                x = x + value[1]
        return x

    def top_scorer(season):
        if season:
            pos = 0
            for index, value in enumerate(season):
                if total(season, value[0]) > total(season, season[pos][0]):
                    pos = index
            return season[pos][0]
        else:
            return None
wrong:
  - |
    def total(season, player):
        for game in season:
            if game[0] == player:
                return game[1]
        return 0

    def top_scorer(season):
        best = season[0]
        for game in season:
            if game[1] > best[1]:
                best = game
        return best[0]
  - |
    def total(season, player):
        count = 0
        for i in season:
            if i[0] == player:
                count += 1
        return count

    def top_scorer(season):
        most = 0
        for i in season:
            if total(season, i[0]) >= most:
                most = total(season, i[0])
                name = i[0]
        return name
  - |
    def total(season, player):
        goals = 0
        for name, g in season:
            if name == player:
                goals += g
            return goals

    def top_scorer(season):
        return
  - |
    def total(season, player):
        sum = 0
        for i in range(len(season)):
            if season[i] == player:
                sum = sum + season[i][1]
        print(sum)

    def top_scorer(season):
        high = 0
        top = ""
        for i in range(len(season)):
            if total(season, season[i][0]) > high:
                high = total(season, season[i][0])
                top = season[i][0]
        print(top)
  - |
    def total(season, player):
        return sum(g for n, g in season if n == player)

    def top_scorer(season):
        return max(season)[0]
  - |
    def total(season, player):
        t = 0
        for x in season:
            if x[0] == player:
                t += x[1]
        return t

    def top_scorer(season):
        d = {}
        for x in season:
            d[x[0]] = x[1]
        return max(d.values())
  - |
    def total(season, player):
        if season[0][0] == player:
            return season[0][1] + total(season[1:], player)
        else:
            total(season[1:], player)

    def top_scorer(season):
        winner = None
        score = 0
        for p in season:
            if total(season, p) > score:
                winner = p
        return winner
  - |
    def total(season, player):
        result = 0
        for entry in season:
            if entry[0] = player:
                result = entry[1]
        return result

    def top_scorer(season):
        if season == ():
            return None
        best = season[0][0]
        for entry in season:
            if totl(season, entry[0]) > totl(season, best):
                best = entry[0]
        return best
  - |
    def total(season, player):
        lst = []
        for a in season:
            if player in a:
                lst.append(a[1])
        return sum(lst)

    def top_scorer(season):
        lst = []
        for a in season:
            lst.append(total(season, a[0]))
        biggest = max(lst)
        for a in season:
            if a[1] == biggest:
                return a[0]
            else:
                return None
  - |
    goals = 0
    def total(season, player):
        for match in season:
            if match[0] == player:
                goals = goals + match[1]
        return goals

    def top_scorer(season):
        top = None
        top_goals = 0
        for match in season:
            if match[1] > top_goals:
                top = match[0]
                top_goals = match[1]
        return top
  - |
    def total(season, player):
        n = 0
        i = 0
        while i <= len(season):
            if season[i][0] == player:
                n += season[i][1]
                i += 1
        return n

    def top_scorer(season):
        if len(season) == 0:
            return "None"
        leader = season[0][0]
        for i in range(1, len(season)):
            if total(season, season[i][0]) > total(season, season[i-1][0]):
                leader = season[i][0]
        return leader
  - |
    def total(season, player):
        counter = 0
        for name, goals in season:
            if name == player:
                counter += goals
        return counter

    def top_scorer(season):
        season.sort(key=lambda x: x[1])
        return season[-1]
  - |
    def total(season, player):
        total = 0
        for person in season:
            if person[0] == player:
                total += person[1]
            else:
                return 0
        return total

    def top_scorer(season):
        maxi = -1
        for person in season:
            total = total(season, person[0])
            if total > maxi:
                maxi = total
                best = person[0]
        return best
  - |
    def total(season, player):
        scored = 0
        for row in season:
            if row[0] == player:
                scored += row[1]
        return scored

    def top_scorer(season):
        table = {}
        for row in season:
            table[row[0]] += row[1]
        best = None
        most = 0
        for name in table:
            if table[name] > most:
                best = name
        return best
  - |
    def totals(season, player):
        s = 0
        for p, g in season:
            if p == "player":
                s += g
        return s

    def top_scorer(season):
        names = ()
        for p, g in season:
            names += (p)
        best = names[0]
        for n in names:
            if totals(season, n) > totals(season, best):
                best = n
        return best
