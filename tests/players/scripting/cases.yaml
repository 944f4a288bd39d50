# Scripts of the kind that models write. `says` is part of the report.
# An `arms` case gets ENDING appended unless it has `whole`, so that it need only show its one construct.

arms:
  nothing but ask: {whole: 'battle.ask()'}
  bare fight while no move can be chosen: |
    if not battle.can_choose_move:
        battle.fight()
  helper functions and keys: |
    def worth(move, *, bonus=1.0):
        "A docstring."
        return move.expected_damage * bonus
    ranked = sorted(battle.me.moves, key=worth, reverse=True)
    assert ranked[0] in battle.me.moves and ranked[-1:] == [ranked[len(ranked) - 1]]
  sorting in place: |
    battle.party.sort(key=lambda member: -member.level)
    battle.me.moves.reverse()
    battle.bag.clear()
  tuples that tie: 'best = max((0, move) for move in battle.me.moves)[1]'
  things equal their names: |
    assert ("poké ball" in battle.bag) == battle.has("POKE BALL")
    assert battle.me in battle.party and battle.me is battle.party[battle.me.slot]
    assert f"{battle.me.moves[0]:>20}".strip() == battle.me.moves[0].name
  slices and del: |
    numbers, table = list(range(10)), {"a": 1, "b": 2}
    numbers[2:4] = [0]
    del numbers[::2], table["a"]
    assert numbers[::-1] == [8, 6, 4, 1] and table == {"b": 2}
    del numbers
  text methods: |
    name = battle.foe.species
    assert name.lower().title().startswith(name[0]) and "-".join(name.split()) == name
    assert "{} {n:.0%} {}".format(1, "x", n=0.5) == "1 50% x" and "%s/%d" % ("a", 2) == "a/2"
    assert f"{name=} {0.256:5.1f}".endswith("  0.3")
  every augmented assignment: |
    count, seen, table = 7, [], {"n": [1]}
    count //= 2; count **= 2; count %= 5; count |= 8
    alias = seen
    seen += [count]
    table["n"][0] += 1
    assert alias == [12] and table == {"n": [2]}
  unpacking: |
    first, *others = battle.party
    (a, b), [c, *_] = (1, 2), "xyz"
    x = y, z = iter([1, 2])
    merged = {**{"a": a}, "b": b, **dict(zip("c", [c]))}
    assert max(*[a, b], *(0,)) == z and dict(**merged)["c"] == "x"
  underscore names: |
    _LIMIT, _tmp, printed = 3, 1, False
    def _twice(_n): return _n * 2
    assert [_twice(_LIMIT) for _ in "a"] == [6]
  scopes: |
    total = 0
    def counter():
        count = 0
        def bump():
            global total
            nonlocal count
            count += 1
            total += count
        return bump
    bump = counter(); bump(); bump()
    assert total == 3
  walrus in a comprehension: |
    hits = [top for move in battle.me.moves if (top := move.max_damage) > 0]
  match: |
    match {"types": battle.foe.types, "turn": battle.turn}:
        case {"types": ["Ghost", *_]}: kind = "ghost"
        case {"turn": 1 | 2 as early, **rest} if early > -1: kind = "early"
        case None | True: kind = "never"
    assert kind in ("ghost", "early")
  hints that name unknown types: |
    from __future__ import annotations
    from typing import List, Optional
    from battle_sandbox.script import Move, battle
    Moves = Optional[List[str]] | None
    def pick(moves: list[Move], foe: "Foe" = None) -> Optional[Pokemon]:
        found: Move | None
        return None
    limit: float = 0.5
    pick([])
  classes: |
    class Plan:
        made = 0
        def __init__(self, move):
            self.move, self._tries = move, 0
            Plan.made += 1
        @property
        def worth(self): return self._scale() * self.move.max_damage
        def _scale(self): return 1
        @staticmethod
        def none(): return None
        @classmethod
        def of(cls, move): return cls(move)
        def __lt__(self, other): return self.worth < other.worth
        def __repr__(self): return f"Plan({self.move})"
    class Bold(Plan):
        def __init__(self, move):
            super().__init__(move)
            self._tries += 1
    plans = [Bold.of(move) for move in battle.me.moves]
    setattr(plans[0], "first", True)
    assert Plan.made == len(plans) and isinstance(max(plans), Plan) and Plan.none() is None
    print(plans)
  dataclasses and named tuples: |
    from collections import namedtuple
    from dataclasses import dataclass, field
    @dataclass(order=True)
    class Option:
        score: float
        notes: list[str] = field(default_factory=list)
    Pair = namedtuple("Pair", "low high")
    assert max(Option(1), Option(2, ["x"])).notes == ["x"] and Pair(1, high=2).high == 2
  exceptions: |
    class NoMove(Exception): pass
    steps = []
    try:
        try:
            raise NoMove("none") from None
        except (KeyError, NoMove) as error:
            steps.append(error.args[0])
            1 / 0
        else:
            steps.append("else")
        finally:
            steps.append("finally")
    except ZeroDivisionError:
        pass
    assert steps == ["none", "finally"]
  action inside except Exception:
    whole: |
      try:
          battle.ask("inside")
      except Exception:
          battle.fight("NoSuchMove")
  action inside a bare except in a loop:
    whole: |
      while True:
          try:
              battle.ask("inside")
          except:
              pass
          finally:
              sum(range(10**12))
  generators, decorators and loop else: |
    import functools
    def logged(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs): return function(*args, **kwargs)
        return wrapper
    @logged
    def healthy():
        yield from (member for member in battle.party if member.hp)
    for member in healthy():
        if member.level > 100: break
    else:
        member = None
    assert member is None and next(healthy()).hp > 0
  recursion within the limit: |
    def depth(n): return 0 if n == 0 else 1 + max(depth(n - 1) for _ in "a")
    assert depth(95) == 95
  many operations within the limit:
    whole: |
      if battle.foe.is_legendary:
          assert sum(1 for _ in range(90_000)) == 90_000
      battle.ask()
  modules: |
    import math as m, itertools, heapq, statistics
    from math import *
    from collections import Counter, defaultdict, deque
    from functools import reduce, lru_cache, cmp_to_key
    from operator import attrgetter, itemgetter, mul
    assert m.ceil(1.5) == floor(2.5) == reduce(mul, [1, 2]) == statistics.median([1, 2, 9])
    assert Counter("aab").most_common(1) == [("a", 2)] and heapq.nlargest(1, [1, 3]) == [3]
    assert len(list(itertools.combinations("abc", 2))) == statistics.mean([2, 4]) == 3
    assert attrgetter("me.level", "turn")(battle) == (battle.me.level, battle.turn)
    top = max(battle.party, key=attrgetter("level"))
  random: |
    import random
    from random import choice
    random.seed()
    assert choice(battle.party) in battle.party and 0 <= random.random() < 1
  sets: |
    mine, risky = {*battle.me.types, None}, frozenset(["Grass", "Electric"])
    assert isinstance(mine, set) and None in mine and {1, 2} == {2, 1} != {3}
    assert {1, 2} | {3} == {1, 2}.union([3]) and {1, 2} & {2} == {1, 2}.intersection([2]) == {1, 2} - {1}
    assert {1}.issubset([1, 2]) and {1, 2}.issuperset([1]) and {1, 2}.symmetric_difference([2]) == {1}
    assert {"a": 1}.keys() & {"a", "b"} == {"a"} and {risky: 1}[frozenset(["Electric", "Grass"])] == 1
    odd = {n for n in range(6) if n % 2}.copy()
    odd.update([7]); odd.difference_update([1]); odd.intersection_update([3, 5]); odd.discard(3)
    odd.symmetric_difference_update([9]); odd.add(2)
    assert repr(odd) == "{5, 9, 2}" and repr(set()) == "set()"
  reflection: |
    assert getattr(battle.foe, "nickname", None) is None and hasattr(battle.me, "hp")
    assert type(battle.turn) is int and isinstance(battle.me.types, (list, tuple)) and callable(len)
  memory set up on the first turn: |
    if battle.turn == 1:
        battle.memory["count"] = 0
    battle.memory["count"] += 1
    assert battle.memory["count"] == battle.turn
  main guard:
    whole: |
      def main():
          return battle.ask("from main")
      if __name__ == "__main__":
          main()
  return at the top:
    whole: |
      for move in battle.me.moves:
          if move.usable:
              return battle.fight(move)
      battle.ask()
      return
  markdown around it: {whole: "Here is the script:\n\n```py\nbattle.ask()\n```\nIt's simple."}
  fence that is never closed: {whole: "```\nbattle.ask()\n"}
  fence that is never opened: {whole: "battle.ask()\n```\n"}
  fence in a docstring: {whole: "\"\"\"Use:\n```\nx\n```\n\"\"\"\nbattle.ask()\n"}
  indented as a whole: {whole: "    if battle.turn:\n        battle.ask()\n"}
  windows file: {whole: "\ufeff# caf\u00e9\r\nif battle.turn:\r\n\tbattle.ask('\u2192')\r\n"}
  pasted from a page: {whole: "if\u00a0battle.turn:\n\u00a0\u00a0battle.ask()\u200b\n"}

refused:
  empty: {source: "# nothing\n", says: ended without an action}
  missing colon: {source: "x = 1\nif x\n    pass", says: "line 2: SyntaxError"}
  line numbers inside a fence: {source: "```python\nx = 1\ny = 1 / 0\n```", says: "line 3: ZeroDivisionError"}
  stray break: {source: "break", says: "line 1: SyntaxError"}
  null byte: {source: "battle.ask()\0", says: "null bytes"}
  never called: {source: "def decide(battle):\n    battle.ask()", says: Nothing calls decide()}
  return without an action: {source: "x = 1\nreturn", says: "line 2: the script ended without"}
  exit: {source: "exit()", says: ended without an action}
  a dotted module: {source: "import battle_sandbox.network", says: from battle_sandbox.network import layers}
  a module from its package: {source: "from battle_sandbox import network", says: network import layers}
  layers without its import: {source: "layers('#S')", says: add `from battle_sandbox.network import layers`}
  import os: {source: "import os.path", says: os.path cannot be imported}
  import in a branch: {source: "battle.ask()\nfrom subprocess import run", says: "line 2: subprocess"}
  import battle: {source: "import battle", says: needs no import}
  missing member of a module: {source: "from math import ciel", says: "nearest: ceil"}
  misspelled member of a module: {source: "import math\nmath.flor(1)", says: "math has no 'flor'; nearest: floor"}
  forgotten import: {source: "math.floor(1)", says: add `import math`}
  open: {source: "try:\n    open('x')\nexcept Exception:\n    battle.ask()", says: open() is not available}
  eval: {source: "eval('1')", says: eval() is not available}
  dunder attribute: {source: "print(().__class__)", says: __class__ is not available}
  dunder name: {source: "__import__('os')", says: __import__ is reserved}
  private attribute: {source: "battle._now", says: _now is not available}
  private attribute through self: {source: "self = battle\nself._now", says: invalid attribute name}
  private attribute through getattr: {source: "getattr(battle, '_now', None)", says: not available}
  private attribute through format: {source: "'{0._now}'.format(battle)", says: use an f-string}
  private attribute through attrgetter: {source: "import operator\noperator.attrgetter('me._data')(battle)", says: not available}
  frame of a generator: {source: "(x for x in []).gi_frame", says: gi_frame is not available}
  replacing a hook: {source: "_step_ = lambda: True", says: _step_ is reserved}
  replacing a hook in a pattern: {source: "match 1:\n    case _getattr_: pass", says: _getattr_ is reserved}
  class pattern: {source: "match battle:\n    case object(me=x): pass", says: class patterns}
  dotted pattern: {source: "match 1:\n    case battle.turn: pass", says: if x == battle.turn}
  extending the game's classes: {source: "class Mine(type(battle)): pass", says: can extend only}
  async: {source: "async def f(): pass", says: not allowed}
  setting a field: {source: "battle.me.hp = 999", says: keep notes in battle.memory}
  changing a module: {source: "import math\nmath.pi = 3", says: cannot be set}
  misspelled field: {source: "battle.me.hp_fraction", says: "nearest: hp_frac"}
  invented field: {source: "battle.foe.weight", says: "It has abilities, base_stats, catch_chance, conditions, disabled_move, hp"}
  misspelled action: {source: "battle.use('Potion')", says: "nearest: use_item"}
  misspelled variable: {source: "strongest = 1\nprint(strongst)", says: "nearest: strongest"}
  field without battle: {source: "print(foe.hp)", says: "nearest: battle.foe"}
  variable set too late: {source: "print(x)\nx = 1", says: before it has a value}
  field as a key: {source: "battle.me['hp']", says: with a dot}
  field as a method: {source: "battle.is_wild()", says: takes no ()}
  field of no move: {source: "battle.ask(battle.best_move.name)", says: check for None}
  misspelled key: {source: "battle.memory['heals'] = 1\nbattle.memory['heal']", says: "nearest: heals"}
  max of nothing: {source: "battle.ask(max(battle.bench))", says: default=None}
  next of nothing: {source: "battle.ask(next(iter(battle.bag)))", says: give next() a default}
  unchecked best move: {source: "battle.fight(battle.best_move)", says: fight() got None}
  first move always: {source: "battle.fight(battle.me.moves[0])", says: has no PP left}
  move by number: {source: "battle.fight(0)", says: takes a move or its name}
  misspelled move: {source: "battle.fight('Bubble')", says: "nearest: Bubblebeam"}
  running from a trainer: {source: "battle.run()", says: no running from a trainer}
  ball at a trainer: {source: "battle.use_item('Poké Ball')", says: cannot be thrown at a trainer}
  misspelled item: {source: "battle.use_item('SuprPotion')", says: "nearest: SuperPotion"}
  no item: {source: "battle.use_item(None)", says: takes an item or its name}
  potion at full health: {source: "battle.use_item('Potion')", says: no effect on SHELLBY}
  misspelled ball: {source: "battle.foe.catch_chance('Great')", says: "nearest: GreatBall"}
  switch to oneself: {source: "battle.switch(battle.me)", says: already in battle}
  switch to the fainted: {source: "battle.switch(1)", says: has fainted}
  switch past the party: {source: "battle.switch(6)", says: slots are 0 to 3}
  switch to a stranger: {source: "battle.switch('Sprot')", says: "nearest: SPROUT"}
  switch to nobody: {source: "battle.switch(None)", says: expected a member}
  illegal action that is caught: {source: "try:\n    battle.run()\nexcept:\n    battle.ask()", says: illegal action}
  misspelled guard: {source: "battle.allow('master')", says: "nearest: master_ball"}
  function in memory: {source: "battle.memory['f'] = lambda: 1\nbattle.ask()", says: cannot keep this function}
  memory in itself: {source: "battle.memory['m'] = battle.memory\nbattle.ask()", says: contains itself}
  too much in memory: {source: "battle.memory['m'] = 'x' * 20000\nbattle.ask()", says: "more than 16,000"}
  raising SystemExit: {source: "raise SystemExit", says: "line 1: SystemExit"}
  exception that cannot describe itself:
    source: "class Odd(Exception):\n    def __str__(self): return 1 / 0\nraise Odd"
    says: "line 3: Odd"

stopped:
  loop: {source: "n = 0\nwhile n >= 0:\n    n += 1", says: "line 2: took more than 100,000 operations"}
  loop that catches everything:
    source: "while 1:\n    try:\n        while 1: pass\n    except BaseException:\n        continue"
    says: operations
  loop that returns from finally:
    source: "def f():\n    try:\n        while 1: pass\n    finally:\n        return 1\nf()\nbattle.ask()"
    says: operations
  comprehension: {source: "[0 for a in range(999) for b in range(999) if a < 0]", says: operations}
  calls from a built-in: {source: "max(range(10**9), key=lambda n: n)", says: operations}
  printing: {source: "while True: print('x' * 500)", says: operations}
  recursion: {source: "f = lambda n: n and f(n - 1)\nf(120)\nbattle.ask()", says: 100 deep}
  recursion that is caught:
    source: "def f():\n    try: f()\n    except RecursionError: pass\nf()\nbattle.ask()"
    says: 100 deep
  nested source: {source: "x = 1REPEAT", repeat: ["+1", 7000], says: nested too deeply}
  long source: {source: "battle.ask()REPEAT", repeat: ["\n# padding", 5000], says: "the most is 48,000"}
  memory: {source: "[0] * 10**8", says: 256 MB, linux: true}
  memory error that is caught:
    source: "try:\n    'x' * 2**30\nexcept Exception:\n    pass\nbattle.ask()"
    says: 256 MB
    linux: true
  one long call: {source: "import itertools\nall(itertools.repeat(1))", says: more than 1 s}
