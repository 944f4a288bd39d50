# Its story, maps and people.
walkthrough: yellow

# The rival snatches the only ball, and Oak hands over the Pikachu that he caught in a battle of type 4.
starters:
  balls: {ItemBall: REMOVED, ItemBall.2: REMOVED, ItemBall.3: REMOVED}
  rival_tables: []
verbs: {OaksLab.ItemBall: REMOVED, CeruleanCity.ItemBall: talk, Picture: use}
battle_types: {4: tutorial}

follower:
  species: $IsThisMonStarterPikachu+8
  name: Pikachu
  slot: 15
  stays: [$wPikachuOverworldStateFlags, 0x02]
  giving_way: [$wPikachuCollisionCounter, 0x07]  # A turn sets it to 8, and only Pikachu counts it down.
safari: {admits_the_poor: true}

map_names: {63: CeruleanMelaniesHouse, 248: SummerBeachHouse}
sprite_names: {
  61: Pikachu, 62: Officer, 63: Sandshrew, 64: Oddish, 65: Bulbasaur, 66: Jigglypuff, 67: Clefairy, 68: Chansey,
  69: Jessie, 70: James, 71: ItemBall, 72: Fossil, 73: Boulder, 74: Paper, 75: Book, 76: Clipboard, 77: Snorlax,
  78: OldAmber, 79: OldAmber, 80: SleepingMan, 81: SleepingMan, 82: SleepingMan}
proper_names: {CeruleanMelaniesHouse.Girl: Melanie}
sign_names: {SummerBeachHouse: [Sign, Sign, Sign, Printer]}
hidden_objects:
  Picture: [$FanClubPicture1, $FanClubPicture2]
no_hidden_objects: []
no_rope_maps: [AgathasRoom, BillsHouse, PokemonFanClub]
gates: {RocketHideoutB4F: REMOVED}

save:
  story:
    starter:
      scripts: {
        $wOaksLabCurScript: 22, $wPalletTownCurScript: 8, $wRedsHouse2FCurScript: 0,
        $wPlayerStarter: 0x54, $wRivalStarter: 1, $wPikachuHappiness: 90, $wPikachuMood: 0x80}
      hides: [OaksLab.ItemBall]
    lab_rival_waits: {scripts: {$wOaksLabCurScript: 12}}
    # The rival's Eevee becomes a Jolteon, unless one of these follows `starter`.
    rival_flareon: {scripts: {$wRivalStarter: 2}}
    rival_vaporeon: {scripts: {$wRivalStarter: 3}}
    happy_pikachu: {scripts: {$wPikachuHappiness: 200}}
    pokedex:
      flags: [
        $EVENT_BATTLED_RIVAL_IN_OAKS_LAB|EVENT_GOT_POKEDEX, $EVENT_OAK_GOT_PARCEL|EVENT_GOT_OAKS_PARCEL,
        $EVENT_SPAWNED_OLD_MAN_1|EVENT_COMPLETED_CATCH_TRAINING]
      scripts: {$wViridianCityCurScript: 2}
    fossil:
      flags: [$EVENT_BEAT_MT_MOON_EXIT_SUPER_NERD|EVENT_GOT_HELIX_FOSSIL|EVENT_BEAT_MT_MOON_3_JESSIE_JAMES]
    fossil_taken:  # Jessie and James still wait.
      flags: [$EVENT_BEAT_MT_MOON_EXIT_SUPER_NERD|EVENT_GOT_HELIX_FOSSIL]
      hides: [MtMoonB2F.Fossil, MtMoonB2F.Fossil.2]
    bill:
      hides: [BillsHouse.Pokemon, CeruleanCity.Officer.2]
      shows: [BillsHouse.SuperNerd.2, CeruleanCity.Officer]
    cerulean_thief: {hides: [CeruleanCity.Rocket, CeruleanCity.Officer.2]}
    fuji:
      flags: [$EVENT_RESCUED_MR_FUJI_2, $EVENT_RESCUED_MR_FUJI, $EVENT_BEAT_POKEMONTOWER_7_JESSIE_JAMES]
      shows: [MrFujisHouse.OldGentleman]
