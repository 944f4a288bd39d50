# The gauntlet of Yellow: Kanto's, with each level scaled as the opponent's mean level is.
extends: kanto

battles:
  Brock: {levels: [8, 8, 12, 8, 12, 12]}
  LtSurge: {levels: [24, 27, 23, 20, 27, 24]}
  Erika: {levels: [33, 33, 28, 23, 33, 33]}
  Koga: {levels: [43, 33, 42, 31, 28, 41]}
  Sabrina: {levels: [53, 44, 46, 44, 47, 40]}
  Blaine: {levels: [41, 37, 36, 32, 38, 37]}
  Giovanni-Gym: {levels: [39, 40, 32, 41, 33, 47]}
