# Pokémon Red and Blue. Symbols are those of the pret/pokered disassembly.
versions:
  red: {title: Pokémon Red, sha1: ea9bcae617fdf159b045185467ae58b2e4a48b9a}
  blue: {title: Pokémon Blue, sha1: d7037c83e1ae5b39bde3c30787637ba1d4c48ce2}
