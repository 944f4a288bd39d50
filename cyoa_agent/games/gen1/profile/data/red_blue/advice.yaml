# For each badge: its leader's trainer class, and which of the class's teams defends the Gym.
leaders:
  Boulder: [Brock, 1]
  Cascade: [Misty, 1]
  Thunder: [LtSurge, 1]
  Rainbow: [Erika, 1]
  Soul: [Koga, 1]
  Marsh: [Sabrina, 1]
  Volcano: [Blaine, 1]
  Earth: [Giovanni, 3]
