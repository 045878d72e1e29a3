def count(seq, pos):
	total = 0
	for e in seq:
		if e == seq[pos]:
			total += 1
	return total

def longest_run(seq):
	m = 0
	for i in range(len(seq)):
		m = max(m, count(seq, i))
	return m
