- name: A poison works each round until two saves in a row
  rules: pathfinder
  cast: [{name: Bug, statblock: stinger, total: 20}, {name: Ana, statblock: raider, side: party, total: 10}]
  steps:
    - start
    - next
    - attack: {who: Bug, target: Ana, with: sting, rolls: [{die: 15}]}
    - answer: {who: Ana, total: 13}
    - expect: {of: {Ana: {hp: 48, ability_damage: {str: 2}}}}
    - next
    - answer: {who: Ana, total: 13}
    - expect: {of: {Ana: {ability_damage: {str: 4}, attacks: {greataxe: {bonuses: [8, 3]}}}}}
    - next
    - next
    - answer: {who: Ana, total: 14}
    - next
    - next
    - answer: {who: Ana, total: 14}
    - expect: {effects: {Ana: {}}, of: {Ana: {ability_damage: {str: 4}}}}

- name: A made first save avoids it
  rules: pathfinder
  cast: &two [{name: Bug, statblock: stinger, total: 20}, {name: Ana, statblock: raider, side: party, total: 10}]
  steps:
    - afflict: {who: Ana, source: Bug}
    - expect: {asked: [Ana exposure]}
    - answer: {who: Ana, total: 14}
    - expect: {effects: {Ana: {}}, asked: []}

- name: A poison runs its course after its last save, and a failure breaks a run of successes
  rules: [pathfinder, core]
  cast: *two
  steps:
    - start
    - next
    - afflict: {who: Ana, source: Bug, total: 1}
    - next
    - answer: {who: Ana, total: 14}
    - next
    - next
    - answer: {who: Ana, total: 13}
    - next
    - next
    - answer: {who: Ana, total: 14}
    - expect: {effects: {Ana: {Poison: null}}, of: {Ana: {ability_damage: {str: 4}}}}
    - next
    - next
    - answer: {who: Ana, total: 13}
    - expect: {effects: {Ana: {}}, of: {Ana: {ability_damage: {str: 6}}}}
    - next
    - next
    - expect: {asked: []}

- name: A second dose is saved against at 2 more, which stays, and lasts half as long again
  rules: pathfinder
  cast: *two
  steps:
    - start
    - next
    - afflict: {who: Ana, source: Bug}
    - afflict: {who: Ana, source: Bug}
    - expect: {asked: [Ana exposure]}
    - answer: {who: Ana, total: 13}
    - answer: {who: Ana, total: 15}
    - expect: {effects: {Ana: {Poison: null}}, of: {Ana: {ability_damage: {str: 4}}}}
    - next
    - answer: {who: Ana, total: 15}
    - expect: {of: {Ana: {ability_damage: {str: 6}}}}
    - next
    - next
    - answer: {who: Ana, total: 16}
    - next
    - next
    - answer: {who: Ana, total: 1}
    - next
    - next
    - answer: {who: Ana, total: 1}
    - next
    - next
    - answer: {who: Ana, total: 1}
    - expect: {effects: {Ana: {Poison: null}}}
    - next
    - next
    - answer: {who: Ana, total: 16}
    - expect: {effects: {Ana: {}}, of: {Ana: {ability_damage: {str: 12}}}}

- name: A second dose that is saved against changes nothing
  rules: pathfinder
  cast: *two
  steps:
    - start
    - next
    - afflict: {who: Ana, source: Bug, total: 1}
    - afflict: {who: Ana, source: Bug, total: 16}
    - next
    - answer: {who: Ana, total: 14}
    - expect: {effects: {Ana: {Poison: null}}, of: {Ana: {ability_damage: {str: 2}}}}

- name: With an onset, nothing happens until a later save fails
  rules: pathfinder
  cast: *two
  steps:
    - start
    - next
    - afflict: {who: Ana, name: Bloodroot, total: 1}
    - expect: {of: {Ana: {max_hp: 50, will: 2}}}
    - next
    - answer: {who: Ana, total: 1}
    - expect: {of: {Ana: {ability_damage: {con: 1, wis: 1}}}}

- name: A first effect differs from those that follow
  rules: pathfinder
  cast: *two
  steps:
    - start
    - next
    - afflict: {who: Ana, name: Blue whinnis, total: 1}
    - expect: {effects: {Ana: {Blue whinnis: null}}, of: {Ana: {ability_damage: {con: 1}}}}
    - next
    - answer: {who: Ana, total: 1}
    - expect: {of: {Ana: {ability_damage: {con: 1}, effects: {Unconscious: {rounds: {from: 600, to: 1800}}}}}}

- name: The undead are immune to poison, unless the GM overrules
  rules: pathfinder
  cast: [{name: Husk, statblock: husk}]
  steps:
    - refused: {afflict: {who: Husk, name: Deathblade}}
      because: immune to poison
    - afflict: {who: Husk, name: Deathblade, total: 1, overrule: true}
    - expect: {effects: {Husk: {Deathblade: null}}, of: {Husk: {hp: 100}}}

- name: A typed poison is read as a stat block's is
  rules: pathfinder
  cast: *two
  steps:
    - refused: {afflict: {who: Ana, text: something nasty}}
      because: Give its save and its effect
    - afflict: {who: Ana, name: Nettle, total: 9, text: "Fort DC 10; frequency 1/round for 2 rounds; effect 3 acid and sickened; cure 1 save"}
    - expect: {effects: {Ana: {Nettle: null}}, of: {Ana: {hp: 47, fort: 5}}}
    - start
    - next
    - next
    - answer: {who: Ana, total: 10}
    - expect: {effects: {Ana: {}}, of: {Ana: {fort: 7}}}
