# Switches, gates, boulders and currents. docs/world.md explains each section.
bin: Bin

flags:
  first_lock_open: [0xD773, 0x02]  # EVENT_1ST_LOCK_OPENED
  second_lock_open: [0xD773, 0x01]  # EVENT_2ND_LOCK_OPENED
