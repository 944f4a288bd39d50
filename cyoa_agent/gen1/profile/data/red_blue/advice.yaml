# For each badge: where its leader's teams begin, and which of them defends the Gym.
leaders:
  Boulder: [0x3A3B5, 1]  # BrockData
  Cascade: [0x3A3BB, 1]  # MistyData
  Thunder: [0x3A3C1, 1]  # LtSurgeData
  Rainbow: [0x3A3C9, 1]  # ErikaData
  Soul: [0x3A3D1, 1]  # KogaData
  Marsh: [0x3A3E5, 1]  # SabrinaData
  Volcano: [0x3A3DB, 1]  # BlaineData
  Earth: [0x3A27E, 3]  # GiovanniData
