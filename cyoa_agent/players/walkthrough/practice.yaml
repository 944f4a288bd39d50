# The practice cartridge. docs/walkthrough.md describes the format.
starters: [Budkin, Cindle, Drizzlet]
nickname: PIP
moves: [Bramble, Bonfire, Riptide, Thorn, Cinder, Squirt, Tumble, Bump, Pebble, Flap, Nibble]
goals:
  - goal: Choose a starter
    from: Willowby
    until: reached starter
    steps:
      - talk:Gardener
      - talk:Guard
      - go:Workshop
      - talk:Keeper
      - starter:$starter

  - goal: Catch a friend
    from: Workshop
    train_at: Meadow
    steps:
      - go:Willowby
      - go:Meadow
      - read
      - try hunt

  - goal: Get past the scout
    from: Meadow
    until: reached scout
    steps:
      - take:Parcel

  - goal: Rest, and stock up
    from: Meadow
    steps:
      - {do: heal, to: Clinic}
      - travel Meadow
      - go:Highcairn
      - go:Shop
      - try shop:Clerk Tonic 3

  - goal: Beat Marla
    from: Highcairn
    until: reached cairn
    steps:
      - go:Hall
      - talk:Marla
