- name: A fireball spends a use, and meets resistance to spells and to fire
  rules: [pathfinder, core]
  cast: &three
    - {name: Mage, statblock: mage, total: 20}
    - {name: Ana, statblock: dancer, side: party, total: 10}
    - {name: Warden, statblock: warden, side: party, total: 5}
  steps:
    - start
    - next
    - expect: {of: {Mage: {spells: {fireball: {level: 3, uses: 2, dc: 17}, darkness: {level: null, uses: 2}, detect magic: {level: 0, uses: null}}}}}
    - spell: {who: Mage, name: fireball, targets: [Ana, Warden], amount: 25, saves: {Ana: 17, Warden: 16}, resistance: {Warden: 11}}
    - expect: {of: {Mage: {spells: {fireball: {uses: 1}}}, Ana: {hp: 188}, Warden: {hp: 85}}}
    - undo
    - spell: {who: Mage, name: fireball, targets: [Warden], amount: 25, saves: {Warden: 16}, resistance: {Warden: 10}}
    - expect: {of: {Mage: {spells: {fireball: {uses: 1}}}, Warden: {hp: 100}}}

- name: A spell's dice and its length come from the caster level
  rules: pathfinder
  cast: *three
  steps:
    - start
    - next
    - spell: {who: Mage, name: magic missile, targets: [Ana]}
    - expect: {of: {Ana: {hp: {from: 180, to: 192}}}}
    - refused: {spell: {who: Mage, name: haste, targets: [Mage]}}
      because: A turn holds a standard and a move action
    - undo
    - spell: {who: Mage, name: haste, targets: [Mage]}
    - expect: {of: {Mage: {effects: {Haste: {rounds: 7}}}}}
    - next
    - next
    - next
    - refused: {spell: {who: Mage, name: haste, targets: [Mage]}}
      because: has no haste left

- name: Casting defensively can lose the spell
  rules: pathfinder
  cast: *three
  steps:
    - start
    - next
    - spell: {who: Mage, name: haste, targets: [Mage], defensively: true, concentration: 9}
    - expect: {effects: {Mage: {}}, of: {Mage: {spells: {haste: {uses: 0}}}}}
    - undo
    - spell: {who: Mage, name: haste, targets: [Mage], defensively: true, concentration: 10}
    - expect: {of: {Mage: {effects: {Haste: {rounds: 7}}}}}

- name: Spells known share their level's slots, and a cure harms the undead
  rules: pathfinder
  cast: [{name: Seer, statblock: oracle, side: party, total: 20}, {name: Husk, statblock: husk, total: 10}]
  steps:
    - start
    - next
    - spell: {who: Seer, name: cure moderate wounds, targets: [Husk], amount: 13, rolls: [{die: 15}], saves: {Husk: 2}}
    - expect: {of: {Husk: {hp: 87}, Seer: {spells: {hold person: {uses: 0}, bless: {uses: 6}}}}}

- name: A readied blow makes the caster concentrate
  rules: [pathfinder, core]
  cast: [{name: Ana, statblock: brute, side: party, total: 20}, {name: Mage, statblock: mage, side: party, total: 10}, {name: Orc, statblock: dancer, total: 5}]
  steps:
    - start
    - next
    - ready: {who: Ana, watch: {who: Mage, does: cast}}
    - spell: {who: Mage, name: fireball, targets: [Orc], amount: 20, saves: {Orc: 1}}
    - answer: {who: Ana}
    - attack: {who: Ana, target: Mage, with: dagger, rolls: [{die: 15}]}
    - next
    - answer: {who: Mage, total: 18}
    - expect: {of: {Orc: {hp: 200}, Mage: {hp: 34, spells: {fireball: {uses: 1}}}}}
    - undo
    - answer: {who: Mage, total: 19}
    - expect: {of: {Orc: {hp: 180}}}
