# Pokémon Yellow: only how it differs from Red and Blue. Symbols are those of the pret/pokeyellow disassembly.
extends: red_blue
versions:
  yellow: {title: Pokémon Yellow, sha1: cc7d03262ebfaf2f06772c1a480c7d9d5f4a38e1}
