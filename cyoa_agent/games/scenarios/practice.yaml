# The scenarios of the practice cartridge. docs/scenarios.md describes the format.
# Anything here but a `walkthrough` changes only with `VERSION` in suite.py.
cartridges: [practice]

scenarios:
  practice-starter:
    kind: errand
    warm_up: true
    goal: Get your first companion.
    test: reached starter
    turns: 15
    script: script.py
    walkthrough:
      from: Willowby
      steps: [go:Workshop, talk:Keeper, starter:Cindle]

  practice-marla:
    kind: battle
    goal: Find Marla and beat her.
    test: reached cairn
    turns: 15
    script: script.py
    start:  # In the clinic, with a Cindle of level 9.
      buttons: >-
        134 A1 16 D1 4 A1 45 B1 19 B1 15 B1 7 L2 8 L2 8 L2 8 L2 8 L2 10 U10 22 U2 8 U2 8 U2 8 U2 8 U2 10 L2
        3 A1 19 B1 20 B1 15 B1 7 R2 8 R2 10 D2 3 A1 17 A1 13 A1 4 D1 2 R1 2 R1 2 R1 2 R1 2 R1 2 R1 2 A1 2 U1
        2 R1 2 R1 2 A1 2 D1 2 L1 2 L1 2 A1 2 S1 22 B1 20 B1 18 B1 7 L2 8 L2 8 D2 8 D2 8 D2 8 D2 8 D10 31 R2
        8 R2 8 U2 8 U2 8 U2 10 U1 23 U2 8 U2 8 R2 53 B1 21 B1 4 A1 5 U1 4 A1 18 B1 26 B1 13 A1 5 U1 4 A1 18
        B1 38 B1 18 B1 30 R2 8 R2 8 U2 8 U2 8 U2 26 B1 17 B1 45 B1 21 B1 4 A1 5 U1 4 A1 18 B1 26 B1 13 A1 5
        U1 4 A1 18 B1 25 B1 30 B1 18 B1 19 B1 19 B1 22 B1 4 A1 5 D1 5 D1 4 A1 18 B1 26 B1 19 B1 4 A1 5 D1 5
        D1 4 A1 18 B1 25 B1 29 B1 18 B1 19 B1 21 B1 48 B1 15 B1 7 U2 8 L2 8 L2 8 L2 8 L2 8 L2 10 A1 17 B1 7
        R2 8 R2 8 D2 10 D2 18 D2 8 D2 8 D2 10 D1 23 D2 8 R2 8 D2 8 D2 8 R2 8 R2 10 U10 22 U2 8 U2 8 U2 10 A1
        11 A1 30 B1 7 D2 8 D2 8 D10 31 L2 8 L2 8 L2 8 U2 8 U2 8 U2 10 U1 23 U2 8 L2 10 L2 10 R2 10 L2 53 B1
        21 B1 4 A1 5 D1 5 D1 4 A1 18 B1 26 B1 13 A1 5 D1 5 D1 4 A1 18 B1 39 B1 18 B1 30 R2 10 L2 10 R2 53 B1
        21 B1 4 A1 5 D1 5 D1 4 A1 18 B1 26 B1 20 B1 4 A1 5 D1 5 D1 4 A1 18 B1 39 B1 18 B1 19 B1 20 B1 7 A1 6
        D1 4 A1 19 B1 30 L2 10 R2 53 B1 21 B1 4 A1 5 D1 4 A1 18 B1 39 B1 18 B1 30 L2 10 R2 10 L2 10 R2 10 L2
        10 R2 10 L2 10 R2 10 L2 10 R2 10 L2 10 R2 10 L2 10 R2 10 L2 10 R2 10 L2 10 R2 10 L2 10 R2 10 L2 10
        R2 53 B1 21 B1 4 A1 5 D1 4 A1 18 B1 39 B1 18 B1 30 L2 10 R2 10 L2 10 R2 10 L2 10 R2 53 B1 21 B1 4 A1
        5 D1 4 A1 18 B1 39 B1 18 B1 19 B1 30 R2 8 D2 10 D1 23 D2 8 R2 8 D2 8 D2 8 R2 8 R2 10 U10 22 U2 8 U2
        8 U2 10 A1 11 A1 30 B1 7
      memory:
        advice: []
        assist: menu
        battles: 7
        console: [4248, overworld, '', yes_no, '', '', '', 3, 0, 0]
        events: '7'
        healed_at: 4
        leads:0:
        - ['go:Meadow', '']
        - ['go:Clinic', '']
        - ['talk:Gardener', '']
        leads:1:
        - ['go:Highcairn', '']
        - ['talk:Scout', '']
        leads:3:
        - ['use:Basket', '']
        - ['use:Basket.3', '']
        left:0: [7, 3]
        left:1: [4, 7]
        left:3: [6, 2]
        left:4: [4, 4]
        met:items: [Net, Tonic]
        met:moves: [Bump, Glower, Cinder, Pebble, Flap, Pout, Bonfire]
        no_text_advance: false
        tried:0: ['go:Workshop', 'go:Meadow', 'go:Clinic']
        tried:1: ['go:Willowby', Scout, 'beat:Scout', Parcel]
        tried:3: ['go:Willowby', Keeper, Basket.2]
        tried:4: ['go:Willowby', Medic]
        visited: [0, 3, 1, 4]
        wild_levels:1:
          land: [3, 4]
    walkthrough:
      from: Meadow
      steps: [go:Highcairn, go:Hall, talk:Marla]
