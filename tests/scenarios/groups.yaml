- name: a group shares a turn and keeps its own hit points
  rules: [pathfinder, basics, core]
  steps:
    - add: {name: Imp, count: 2, group: true, total: 17, hp: 5}
    - start
    - next
    - next
    - damage: {who: Imp 2, amount: 2}
    - act: {who: Imp 1, cost: standard}
    - act: {who: Imp 2, cost: standard}
    - expect: {current: Imp 1, of: {Imp 1: {hp: 5}, Imp 2: {hp: 3}}}
    - remove: {who: Imp 1}
    - expect: {current: Imp 2}
    - next
    - expect: {current: Orc}

- name: one of a group delays alone
  rules: [pathfinder, basics, core]
  steps:
    - group: {who: [Ana, Bo]}
    - start
    - next
    - delay: {who: Ana}
    - expect: {current: Bo, delaying: [Ana]}
    - next
    - resume: {who: Ana}
    - expect: {order: [Bo, Orc, Ana, Rat], counts: {Bo: 20, Ana: 15}}

- name: grouping in the middle of a round neither costs nor doubles a turn
  rules: [pathfinder, basics, core]
  steps:
    - start
    - next
    - next
    - group: {who: [Rat, Ana]}
    - next
    - next
    - refused: {act: {who: Ana, cost: standard}}
      because: Only on one's own turn can one take a standard action
    - next
    - expect: {round: 2, current: Orc, order: [Orc, Bo, Rat, Ana]}

- name: a companion acts and delays with its master
  rules: [pathfinder, basics, core]
  steps:
    - add: {name: Wolf, master: Ana}
    - start
    - next
    - delay: {who: Ana}
    - expect: {current: Orc, delaying: [Ana, Wolf], of: {Wolf: {side: party}}}
    - resume: {who: Ana}
    - next
    - act: {who: Wolf, cost: standard}

- name: a summons comes just before its caster's next turn, acts at once and leaves on time
  rules: [pathfinder, basics, core]
  cast: [{name: Ana, side: party, total: 20}, {name: Orc, total: 15}]
  steps:
    - start
    - next
    - add: {name: Eagle, master: Ana, casting: true, rounds: 2}
    - next
    - expect: {order: [Ana, Orc], effects: {Ana: {Casting a summons: 1}}}
    - next
    - expect: {round: 2, order: [Ana, Eagle, Orc], flat_footed: [], effects: {Ana: {}}}
    - act: {who: Eagle, cost: full}
    - next
    - next
    - act: {who: Eagle, cost: full}
    - next
    - next
    - expect: {round: 4, current: Ana, order: [Ana, Orc]}

- name: a wave arrives as its round opens, and misses nothing of it
  rules: [pathfinder, basics, core]
  cast: [{name: Ana, side: party, total: 20}, {name: Hawk, total: 25, arrives: 2}]
  steps: [start, next, expect: {order: [Ana]}, next, expect: {round: 2, current: Hawk}]

- name: a grapple links two, and ends for both
  rules: [pathfinder, basics, core]
  steps:
    - grapple: {who: Orc, target: Ana}
    - grapple: {who: Orc, target: Ana, pin: true}
    - expect: {effects: {Orc: {Grappled: null}, Ana: {Pinned: null}}}
    - end_effect: {effect: pinned, who: Ana}
    - expect: {effects: {Orc: {}, Ana: {}}}
    - grapple: {who: Orc, target: Ana}
    - out: {who: Orc}
    - expect: {effects: {Orc: {}, Ana: {}}}

- name: counters run down and recharge at upkeep
  rules: [pathfinder, basics, core]
  cast: [{name: Drake, total: 5}]
  steps:
    - counter: {who: Drake, name: Rage, maximum: 3, each_round: -1}
    - counter: {who: Drake, name: Breath, maximum: 1, recharge: 2}
    - start
    - next
    - counter: {who: Drake, name: breath, change: -1}
    - next
    - expect: {of: {Drake: {counters: {Rage: 1, Breath: 0}}}}
    - next
    - expect: {of: {Drake: {counters: {Rage: 0, Breath: 1}}}}
