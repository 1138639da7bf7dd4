name: Bog Lurker
type: npc
system:
  abilities:
    str: {value: 18, proficient: 0}
    dex: {value: 12, proficient: 0}
    con: {value: 16, proficient: 1}
    int: {value: 5, proficient: 0}
    wis: {value: 12, proficient: 0}
    cha: {value: 6, proficient: 0}
  attributes:
    ac: {flat: 14, calc: natural}
    hp: {max: 85, formula: 10d10 + 30}
    movement: {walk: 20, swim: 40, units: ft}
    senses: {darkvision: 60}
  details:
    alignment: Neutral Evil
    type: {value: monstrosity}
    cr: 4
  traits:
    size: lg
    dr:
      value: [bludgeoning, cold, piercing, slashing]
      bypasses: [mgc]
    di:
      value: [poison]
    ci:
      value: [poisoned]
  skills:
    ath: {value: 0, ability: str}
    ste: {value: 1, ability: dex}
items:
- name: Knitting Flesh
  type: feat
  system:
    description: {value: 'The [[lookup @name lowercase]]{monster} regains 15 hit points at the start of its turn.
        If it takes cold damage, this trait doesn''t function on its next turn. It is destroyed only if it starts
        its turn with 0 hit points and doesn''t regenerate.'}
- name: Multiattack
  type: feat
  system:
    description: {value: '<p>The [[lookup @name lowercase]]{monster} makes one [[/item .jaws]] attack and two [[/item
        Tentacle]] attacks.</p>'}
    activities:
      use:
        _id: use
        type: utility
        activation: {type: action}
- _id: jaws
  name: Bite
  type: weapon
  system:
    description: {value: '<p>[[/attack extended]]. [[/damage extended]] plus [[/damage activity=dose]] damage, or
        half as much poison damage with a successful [[/save]] saving throw.</p>'}
    damage:
      base:
        number: 2
        denomination: 8
        types: [piercing]
    activities:
      strike:
        _id: strike
        type: attack
        activation: {type: action}
        attack: {ability: str}
        damage: {includeBase: true}
      dose:
        _id: dose
        type: save
        activation: {type: action}
        save:
          ability: [con]
          dc: {calculation: con}
        damage:
          parts:
          - number: 2
            denomination: 6
            types: [poison]
- name: Tentacle
  type: weapon
  system:
    description: {value: '<p>[[/attack extended]]. [[/damage extended]], and a Medium or smaller target is &amp;Reference[Grappled
        apply=false] (escape DC [[lookup @skills.ath.passive]]).</p>'}
    range: {reach: 15}
    damage:
      base:
        number: 1
        denomination: 12
        types: [bludgeoning]
    activities:
      strike:
        _id: strike
        type: attack
        activation: {type: action}
        attack: {ability: str}
        damage: {includeBase: true}
- name: Marsh Gas
  type: feat
  system:
    description: {value: 'The [[lookup @name lowercase]]{monster} belches foul vapour in a 30-foot cone. Creatures
        in the cone take [[/damage average]] damage, or half damage with a successful DC [[lookup @save.dc.value]]
        Constitution saving throw.'}
    uses:
      max: '1'
      recovery:
      - {period: recharge, formula: '5'}
    activities:
      dose:
        _id: dose
        type: save
        activation: {type: action}
        save:
          ability: [con]
          dc: {calculation: con}
        damage:
          parts:
          - number: 6
            denomination: 6
            types: [poison]
- name: Sink
  type: feat
  system:
    description: {value: 'The [[lookup @name lowercase]]{monster} teleports to an open space within 30 feet.'}
    activities:
      use:
        _id: use
        type: utility
        activation: {type: bonus}
