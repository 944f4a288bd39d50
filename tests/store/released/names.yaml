# The names that format 1 and the first release store or offer. Add to these lists, and never take from them.
# `=word` is a value that a field may have, and `0:name` is a parameter with its position.
schema:
  run.json: [cartridge, created, emulator, format, fresh_chapter, parent, patient_from, reason, settings, status,
    totals, waiting]
  run.json.cartridge: [milestones, name, path, sha1, title, walkthrough]
  run.json.parent: [run, turn]
  run.json.settings: [advice, assist, base_url, hidden_facts, max_cost, max_turns, model, patience, player, save,
    seed, text_advance, until]
  run.json.status: [=failed, =finished, =paused, =reached, =running, =stuck, =waiting]
  run.json.waiting: [chapter, kind, rows, screenshot, text, turn, unavailable]
  run.json.waiting.rows: [id, label, number]
  run.json.waiting.unavailable: [id, reason]
  trace.jsonl: [after, before, by, decision, dropped, helped, inputs, kind, logs, memory, model, outcome, reasoning,
    shown, spoken, state_hash, states, summary, time, tool_calls, totals, turn, usage]
  trace.jsonl.after: [badges, money, owned, party, place, position]
  trace.jsonl.after.party: [hp, level, max_hp, name, species, status]
  trace.jsonl.before: [badges, money, owned, party, place, position]
  trace.jsonl.before.party: [hp, level, max_hp, name, species, status]
  trace.jsonl.outcome: [action, automatic, battles, changes, detail, heard, resumed, stalled, status, value]
  trace.jsonl.outcome.battles: [boss, kind, number, opponent, result]
  trace.jsonl.outcome.battles.result: [=caught, =fled, =lost, =won]
  trace.jsonl.outcome.changes: [amount, kind, subject, text]
  trace.jsonl.outcome.changes.kind: [=badge, =blackout, =coins, =evolution, =item, =level, =money, =move, =place,
    =pokemon, =story]
  trace.jsonl.outcome.heard: [in_battle, speaker, text]
  trace.jsonl.outcome.status: [=done, =failed, =interrupted]
  trace.jsonl.shown: [chapter, kind, rows, screenshot, text, turn, unavailable]
  trace.jsonl.shown.rows: [id, label, number]
  trace.jsonl.shown.unavailable: [id, reason]
  trace.jsonl.tool_calls: [arguments, name, result]
  trace.jsonl.totals: [blackouts, bosses_lost, failed_actions, frames, harness_presses, milestones, play_seconds,
    player_presses, scripted, stalls, turns, wall_seconds]
  trace.jsonl.totals.milestones: [play_seconds, turn]
  trace.jsonl.usage: [cost_usd, lost, requests, uncached_usd, usage]
  trace.jsonl.usage.usage: [cache_read, cache_write, input, output]
written:
  aides[chapter]: [head, offset, setup, system, tool_bytes, turn, type]
  aides[reply]: [reply, request, turn, type]
  aides[reply].reply: [billed_usd, calls, hour_writes, raw, reasoning, stop, text, usage]
  aides[reply].reply.usage: [cache_read, cache_write, input, output]
  aides[reply].request: [at, count, earlier messages, effort or thinking settings, system prompt, tokens, tools]
  aides[turn]: [as_result, image, last, seen, text, turn, type]
  battles: [battle, name, step, text, title]
  charges: [totals]
  charges.totals: ['anthropic:claude-sonnet-5-5', 'ollama:advisor', 'ollama:small']
  charges.totals.anthropic:claude-sonnet-5-5: [cost_usd, lost, requests, uncached_usd, usage]
  charges.totals.anthropic:claude-sonnet-5-5.usage: [cache_read, cache_write, input, output]
  charges.totals.ollama:advisor: [cost_usd, lost, requests, uncached_usd, usage]
  charges.totals.ollama:advisor.usage: [cache_read, cache_write, input, output]
  charges.totals.ollama:small: [cost_usd, lost, requests, uncached_usd, usage]
  charges.totals.ollama:small.usage: [cache_read, cache_write, input, output]
  disarmings: [source, trouble]
  files: [by, content, files, path, turn]
  folder: [checkpoints, files, inputs.log, logs, run.json, trace.jsonl]
  issues: [action, body, by, path, shown, title, turn, value]
  logs: [aides.jsonl, battles.jsonl, charges.jsonl, disarmings.jsonl, files.jsonl, issues.jsonl, messages.jsonl]
  memory.intent: [action, args, given, routine, value]
  messages[chapter]: [head, offset, setup, system, tool_bytes, turn, type]
  messages[reply]: [reply, request, turn, type]
  messages[reply].reply: [billed_usd, calls, hour_writes, raw, reasoning, stop, text, usage]
  messages[reply].reply.calls: [arguments, id, name]
  messages[reply].reply.usage: [cache_read, cache_write, input, output]
  messages[reply].request: [at, count, earlier messages, effort or thinking settings, system prompt, tokens, tools]
  messages[result]: [error, index, text, turn, type]
  messages[turn]: [as_result, image, last, seen, text, turn, type]
  run.json totals: [badges, blackouts, bosses_lost, cost_usd, failed_actions, frames, harness_presses, milestones,
    models, owned, place, play_seconds, player_presses, scripted, stalls, state_hash, tokens, turns, uncached_usd,
    wall_seconds]
  states: [model, script, walkthrough]
  states.model: [chapter]
  states.script: [disarmings, notices, reported, source, stint, trouble]
  states.script.stint: [begun, given_up, idle, lows, memory, number]
  states.walkthrough: [answered, done, goal, losses, restarts, step, taken, train_to, tries]
routines:
  battle_item: [item, 'on']
  buy: [item]
  buy_coins: []
  cancel: []
  cast: [map, rod]
  change_box: [map, saved, thing]
  checkpoint: []
  confirmed: [task]
  copy_move: [slot]
  daycare: [slot]
  declined: []
  deposit: [map, saved, thing]
  evolve: [allow, into, slot]
  field_move: [move]
  fight: [slot]
  fish: [center, healed, map, met]
  flute: [item, map, thing]
  fly: []
  forget: [index, move, slot]
  gadget: [item]
  go: [exit, map]
  heal: [map]
  hunt: [center, habitat, healed, map, met, quiet, spots]
  label: []
  medicine: [default, doses, had, item]
  mend: []
  name: []
  open: [submenu]
  order: [refs]
  pc_items: [errand, map, thing]
  pick: [index]
  press: [button]
  prize: [index, refusal]
  push: [map, name, opens]
  rate: [map, thing]
  read_topics: [topics]
  release: [map, saved, thing]
  rename: [slot]
  run: []
  safari_throw: [what]
  search: [left, map, stands]
  search_bins: [empty, firsts, map]
  sell: [item]
  shop: [map, thing]
  skip_move: [move]
  slots: []
  softboiled: []
  starter: [thing]
  swap: [map, saved, slot, thing]
  switch: [slot]
  teach: [default, item]
  toss: []
  town_map: [item]
  trade: [fits, slot]
  train: [battles, center, experience, fruitless, goals, habitat, healed, map, order, quiet, spots]
  travel: [exit, map, part, square]
  use: [map, thing]
  use_each: [map, things]
  vend: [index, map, thing]
  walk_to_tile: []
  withdraw: [map, saved, thing]
harness state:
  families: [blocks, labels, leads, left, refused, tried, trod]
  keys: [advice, assist, battle, battle_turn, battles, bosses_lost, checkpoints, confirm, console, dialogue, events,
    finds, healed_at, idle, intent, 'met:items', 'met:moves', no_text_advance, seed, started, submenu, switches,
    trail, visited, wanted]
waits:
  red_blue: [menu.battle, menu.bet, menu.bike_shop, menu.blackboard, menu.forget, menu.hand_over, menu.list, menu.main,
    menu.mart, menu.member, menu.moves, menu.names, menu.party, menu.pc, menu.pc_box, menu.pc_boxes, menu.pc_items,
    menu.pc_member, menu.prizes, menu.start, menu.switch_stats, menu.topics, menu.use_toss, menu.vending, menu.yes_no,
    topic.abandon, topic.badges, topic.daycare, topic.floor, topic.learn, topic.mimic, topic.nickname, topic.pages,
    topic.player, topic.rater, topic.replace, topic.rival, topic.shift, topic.trade, topic.use_next, wait.continue,
    wait.evolving, wait.fly, wait.intro, wait.keyboard, wait.menu, wait.options, wait.overworld, wait.page, wait.quantity,
    wait.text, wait.town_map, wait.wheels]
  practice: [menu.battle, menu.forget, menu.list, menu.main, menu.mart, menu.member, menu.moves, menu.names, menu.party,
    menu.start, menu.switch_stats, menu.use_toss, menu.yes_no, topic.abandon, topic.learn, topic.nickname, topic.player,
    topic.replace, topic.use_next, wait.evolving, wait.keyboard, wait.menu, wait.overworld, wait.quantity, wait.text]
verbs:
  rows: [bag, bait, box, buy, checkpoint, choose, copy, deposit, fight, fish, forget, give, go, heal, hunt, keep,
    label, lead, leave, mend, name, 'no', order, party, pc, play, press, push, rate, read, release, rename, rock,
    run, search, sell, shop, skip, starter, stay, store, swap, switch, take, talk, teach, throw, toss, trade, train,
    travel, use, walk, withdraw, 'yes']
templates:
  paths: [aides/advisor.md, aides/vision.md, answers/json_schema.md, answers/tools.md, guide/battle-script.md, guide/turns.md,
    levels/buttons.md, levels/navigator.md, scripting.md, start/plan.md, system.md]
commands:
  cyoa: [--help, --version]
  cyoa batch: [--help, --json, --runs-dir]
  cyoa bench: [--help, --json, --pairs, --rom, --seed, --until]
  cyoa cat: [--help, --json, --rom, --runs-dir]
  cyoa compare: [--chart, --csv, --help, --json, --runs-dir]
  cyoa doctor: [--help, --json, --rom, --runs-dir]
  cyoa export: [--help, --json, --out, --rom, --runs-dir, --save]
  cyoa fork: [--base-url, --help, --json, --max-cost, --max-turns, --model, --name, --patience, --player, --rom,
    --runs-dir, --script, --serve, --turn, --until]
  cyoa import: [--help, --json, --name, --runs-dir]
  cyoa issues: [--help, --json, --runs-dir]
  cyoa ls: [--help, --json, --rom, --runs-dir]
  cyoa mcp: [--help, --name, --rom, --runs-dir, --script, --seed, --until]
  cyoa play: [--advice, --assist, --base-url, --help, --json, --max-cost, --max-turns, --model, --name, --no-text-advance,
    --patience, --player, --rom, --runs-dir, --save, --script, --seed, --serve, --text-advance, --until]
  cyoa replay: [--help, --json, --rom, --runs-dir, --verify]
  cyoa resume: [--base-url, --help, --json, --max-cost, --max-turns, --model, --patience, --player, --rom, --runs-dir,
    --script, --serve, --until]
  cyoa runs: [--help, --json, --runs-dir]
  cyoa script: [--help]
  cyoa script bench: [--bosses, --help, --json, --last, --rom, --run, --runs-dir, --seeds]
  cyoa script example: [--help]
  cyoa script test: [--help, --json]
  cyoa serve: [--help, --host, --port, --rom, --runs-dir]
  cyoa show: [--help, --json, --runs-dir, --turn]
  cyoa soak: [--decisions, --help, --jobs, --json, --rom, --run, --runs-dir, --seed, --states]
  cyoa stand-in: [--fault, --fault-every, --file-calls, --help, --no-file-calls, --port, --runs-dir]
  cyoa story: [--help, --json, --out, --rom, --runs-dir]
  cyoa tiers: [--help, --json]
  cyoa turn: [--head, --help, --json, --rom, --runs-dir, --summary, --value]
  cyoa write: [--from, --help, --json, --rom, --runs-dir]
exported:
  cyoa_agent: [Game]
  cyoa_agent.Game: [battery, checkpoint, choose, close, commit, decision, frames, idle, open, play_seconds, restore,
    state_hash]
  cyoa_agent.Game.choose(): ['0:action', '1:value']
  cyoa_agent.Game.idle(): ['0:frames']
  cyoa_agent.Game.open(): ['0:rom', advice, assist, save, seed, text_advance]
  cyoa_agent.Game.restore(): ['0:rom', '1:checkpoint', '2:commits', save]
  cyoa_agent.cartridge: [Cartridge, load_cartridge, rom_folder]
  cyoa_agent.cartridge.Cartridge: [charmap, data, items, items_by_name, map, map_ids, moves, path, profile, rom,
    script_of, sha1, species, trainer_classes, type_chart, type_names]
  cyoa_agent.cartridge.Cartridge(): ['0:data', '1:path', '2:profile']
  cyoa_agent.cartridge.Cartridge.map(): ['0:which']
  cyoa_agent.cartridge.Cartridge.script_of(): ['0:place', '1:thing', '2:text_pointers']
  cyoa_agent.cartridge.load_cartridge(): ['0:rom']
  cyoa_agent.cli: [main]
  cyoa_agent.decision: [Attack, Battle, BattleResult, Change, Decision, Foe, InvalidChoice, Item, Kind, KnownMove,
    Lead, Member, Outcome, Place, Row, Speech, Unavailable, Value, View]
  cyoa_agent.decision.Attack: [effectiveness, hit_chance, ko_chance, max_damage, min_damage, move, usable]
  cyoa_agent.decision.Attack(): ['0:move', '1:usable', '2:effectiveness', '3:min_damage', '4:max_damage', '5:hit_chance',
    '6:ko_chance']
  cyoa_agent.decision.Battle: [active, attacks, boss, catch_chances, escape_chance, foe, foes_left, kind, must_switch,
    number, opponent, turn]
  cyoa_agent.decision.Battle(): ['0:number', '10:catch_chances', '11:escape_chance', '1:kind', '2:opponent', '3:boss',
    '4:turn', '5:active', '6:foe', '7:foes_left', '8:must_switch', '9:attacks']
  cyoa_agent.decision.BattleResult: [boss, kind, number, opponent, result]
  cyoa_agent.decision.BattleResult(): ['0:number', '1:kind', '2:opponent', '3:boss', '4:result']
  cyoa_agent.decision.Change: [amount, is_progress, kind, subject, text]
  cyoa_agent.decision.Change(): ['0:kind', '1:subject', '2:amount', '3:text']
  cyoa_agent.decision.Decision: [image, kind, notes, prompt, rows, select, unavailable, view]
  cyoa_agent.decision.Decision(): ['0:kind', '1:view', '2:rows', '3:unavailable', '4:prompt', '5:notes', '6:image']
  cyoa_agent.decision.Decision.select(): ['0:action', '1:value']
  cyoa_agent.decision.Foe: [hp, hp_frac, is_legendary, is_owned, level, max_hp, one_time, species, status, types,
    wanted]
  cyoa_agent.decision.Foe(): ['0:species', '10:wanted', '1:level', '2:hp', '3:max_hp', '4:hp_frac', '5:types', '6:status',
    '7:is_owned', '8:is_legendary', '9:one_time']
  cyoa_agent.decision.Item: [count, key, name, role]
  cyoa_agent.decision.Item(): ['0:name', '1:count', '2:role', '3:key']
  cyoa_agent.decision.KnownMove: [accuracy, max_pp, name, power, pp, type]
  cyoa_agent.decision.KnownMove(): ['0:name', '1:type', '2:power', '3:accuracy', '4:pp', '5:max_pp']
  cyoa_agent.decision.Lead: [id, obstacle]
  cyoa_agent.decision.Lead(): ['0:id', '1:obstacle']
  cyoa_agent.decision.Member: [hp, level, max_hp, moves, name, ref, slot, species, stats, status, traded, types]
  cyoa_agent.decision.Member(): ['0:slot', '10:stats', '11:traded', '1:ref', '2:name', '3:species', '4:level', '5:hp',
    '6:max_hp', '7:status', '8:types', '9:moves']
  cyoa_agent.decision.Outcome: [action, automatic, battles, changes, detail, failed, heard, resumed, stalled, status,
    value]
  cyoa_agent.decision.Outcome(): ['0:action', '1:status', '2:detail', '3:value', '4:stalled', '5:heard', '6:changes',
    '7:battles', '8:automatic', '9:resumed']
  cyoa_agent.decision.Place: [leads, name, neighbours]
  cyoa_agent.decision.Place(): ['0:name', '1:neighbours', '2:leads']
  cyoa_agent.decision.Row: [figures, id, label, target, value, verb]
  cyoa_agent.decision.Row(): ['0:verb', '1:target', '2:label', '3:value', '4:figures']
  cyoa_agent.decision.Speech: [in_battle, speaker, text]
  cyoa_agent.decision.Speech(): ['0:speaker', '1:text', '2:in_battle']
  cyoa_agent.decision.Unavailable: [id, reason]
  cyoa_agent.decision.Unavailable(): ['0:id', '1:reason']
  cyoa_agent.decision.Value: [high, kind, low, options, read, required, rows, unavailable]
  cyoa_agent.decision.Value(): ['0:kind', '1:required', '2:options', '3:low', '4:high', '5:rows', '6:unavailable']
  cyoa_agent.decision.Value.read(): ['0:text']
  cyoa_agent.decision.View: [badges, bag, battle, bosses_lost, boxes, coins, current_box, dex, field_moves, map_text,
    milestones, money, party, place, places, position, stored_items]
  cyoa_agent.decision.View(): ['0:place', '10:field_moves', '11:places', '12:map_text', '13:dex', '14:bosses_lost',
    '15:milestones', '16:battle', '1:position', '2:money', '3:coins', '4:badges', '5:party', '6:bag', '7:stored_items',
    '8:boxes', '9:current_box']
  cyoa_agent.game: [Checkpoint, Commit, Game]
  cyoa_agent.game.Checkpoint: [from_bytes, memory, state, to_bytes]
  cyoa_agent.game.Checkpoint(): ['0:state', '1:memory']
  cyoa_agent.game.Checkpoint.from_bytes(): ['0:data']
  cyoa_agent.game.Commit: [changes, inputs]
  cyoa_agent.game.Commit(): ['0:inputs', '1:changes']
  cyoa_agent.game.Game: [battery, cartridge, checkpoint, choose, close, commit, decision, frames, idle, open, opening,
    play_seconds, restore, state_hash]
  cyoa_agent.game.Game.choose(): ['0:action', '1:value']
  cyoa_agent.game.Game.idle(): ['0:frames']
  cyoa_agent.game.Game.open(): ['0:rom', advice, assist, save, seed, text_advance]
  cyoa_agent.game.Game.restore(): ['0:rom', '1:checkpoint', '2:commits', save]
  cyoa_agent.vfs: [Entry, FileError, Filesystem, PLAN, SCRIPT, issue_title, starting_files, template]
  cyoa_agent.vfs.Entry: [path, size, writable]
  cyoa_agent.vfs.Entry(): ['0:path', '1:size', '2:writable']
  cyoa_agent.vfs.Filesystem: [battles, dialogue, edit, edited, files, ls, on_script, read, script_status, stored,
    text, view, write]
  cyoa_agent.vfs.Filesystem(): ['0:files', '1:view', '2:dialogue', '3:battles', '4:on_script', '5:script_status']
  cyoa_agent.vfs.Filesystem.edit(): ['0:path', '1:old', '2:new']
  cyoa_agent.vfs.Filesystem.edited(): ['0:path', '1:old', '2:new']
  cyoa_agent.vfs.Filesystem.ls(): ['0:path']
  cyoa_agent.vfs.Filesystem.read(): ['0:address']
  cyoa_agent.vfs.Filesystem.stored(): ['0:folder']
  cyoa_agent.vfs.Filesystem.text(): ['0:path']
  cyoa_agent.vfs.Filesystem.write(): ['0:path', '1:content']
  cyoa_agent.vfs.issue_title(): ['0:path', '1:content']
  cyoa_agent.vfs.template(): ['0:name']
script:
  Battle: [allow, ask, bag, bench, best_move, can_choose_move, can_use, escape_chance, fight, foe, foes_left, has,
    is_boss, is_wild, me, memory, must_switch, opponent, party, run, switch, turn, use_item]
  Foe: [catch_chance, hp, hp_frac, is_legendary, is_one_time, is_owned, is_wanted, level, max_hp, species, status,
    types]
  Item: [count, name, role]
  Member: [best_move, hp, hp_frac, level, max_hp, moves, name, slot, species, status, types]
  Move: [accuracy, effectiveness, expected_damage, hit_chance, ko_chance, max_damage, max_pp, min_damage, name,
    power, pp, type, usable]
viewer:
  routes: [/, /compare, /compare.csv, /compare.json, /compare.svg, /issues, '/runs/{}', '/runs/{}/battles', '/runs/{}/battles/{}',
    '/runs/{}/clip.png', '/runs/{}/files', '/runs/{}/issues', '/runs/{}/map', '/runs/{}/marks', '/runs/{}/scene',
    '/runs/{}/screen.png', '/runs/{}/story', '/runs/{}/timeline', '/runs/{}/turns', '/runs/{}/turns/{}', '/runs/{}/turns/{}/picture.png',
    /static]
