bo: {adjust: -0.5, reason: Handed in on paper}
chidi: {excused: true, reason: Ill}
