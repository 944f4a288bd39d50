# The maps, each one screen of 10 by 8 squares. Places are [x, y].
# A person has words (`says`), a routine of src/people.c (`runs`), a parcel (`holds`) or `stock`.
squares:
  {.: ground, ",": flowers, ":": path, '"': grass, T: tree, _: ledge, "~": water, o: rock, s: sign, ^: roof,
   w: window, D: door, +: heart, $: coin, "*": star, "-": floor, "#": wall, b: shelf, =: counter, m: mat}
passable: [ground, flowers, path, grass, door, floor, mat]

maps:
  Willowby:
    outdoors: true
    north: Meadow
    grid: |
      TTTT:TTTTT
      T^^^:.^^^T
      TwDw:.+DwT
      T.:::::::T
      T,.s:.,,.T
      T...:..~~T
      T,,...~~~T
      TTTTTTTTTT
    doors: [[2, 2, Workshop], [7, 2, Clinic]]
    signs: [[3, 4, "WILLOWBY. Every long walk starts with a short one."]]
    people:
      - {is: Guard, at: [4, 0], leaves: true, says: "Wild creatures live up there. See the KEEPER in the workshop first."}
      - {is: Gardener, at: [1, 5], says: "Water beats fire, fire beats plants, and plants drink water. Rock hates a soaking."}

  Meadow:
    outdoors: true
    north: Highcairn
    south: Willowby
    grid: |
      TTTTT:TTTT
      T,...:::.T
      T.....T:.T
      T_____T:.T
      T..s..T""T
      T""..""""T
      T""":""""T
      TTTT:TTTTT
    signs: [[3, 4, "MEADOW. Tall grass hides wild creatures. Ledges go one way."]]
    wild: {rate: 48, slots: [[3, Nibbit], [3, Flitwing], [4, Nibbit], [4, Flitwing], [3, Cobbler]]}
    people:
      - {is: Parcel, at: [1, 1], leaves: true, holds: Tonic}
      - {is: Scout, at: [8, 2], trainer: 1, faces: left, runs: scout}

  Highcairn:
    outdoors: true
    south: Meadow
    grid: |
      oooooooooo
      o^^^o^^^^o
      o$Dwo*D*wo
      o.:...:..o
      o.:::::s.o
      o,...:...o
      oo,..:.,oo
      ooooo:oooo
    doors: [[2, 2, Shop], [6, 2, Hall]]
    signs: [[7, 4, "HIGHCAIRN HALL. Leader: MARLA. Come rested."]]
    people:
      - {is: Gardener, at: [3, 5], says: "Tire a wild creature before you throw a NET. A full party of six leaves no room for more."}

  Workshop:
    grid: |
      #bb####bb#
      #--------#
      #--------#
      #----===-#
      #--------#
      #--------#
      #--------#
      ####mm####
    people:
      - {is: Keeper, at: [3, 2], runs: keeper}
      - {is: Basket, at: [5, 3], leaves: true, runs: basket}
      - {is: Basket, at: [6, 3], leaves: true, runs: basket}
      - {is: Basket, at: [7, 3], leaves: true, runs: basket}

  Clinic:
    grid: |
      ##########
      #bb#--#bb#
      #--#--#--#
      #========#
      #--------#
      #--------#
      #--------#
      ####mm####
    people:
      - {is: Medic, at: [4, 2], heals: true}

  Shop:
    grid: |
      ##########
      #bbbbbbbb#
      #--------#
      #========#
      #--------#
      #b------b#
      #b------b#
      ####mm####
    people:
      - {is: Clerk, at: [4, 2], stock: [Net, Tonic, Brew, Salts]}

  Hall:
    grid: |
      ####**####
      #o------o#
      #--------#
      #-o----o-#
      #--------#
      #-o----o-#
      #--------#
      ####mm####
    people:
      - {is: Marla, at: [4, 1], trainer: 2, runs: leader}
