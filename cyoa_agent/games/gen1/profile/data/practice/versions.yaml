# Written by practice/build.py.
versions:
  practice: {title: the practice cartridge, sha1: "7253a44476ef77f65ff6f57ab722ba82b7fc56c3"}
