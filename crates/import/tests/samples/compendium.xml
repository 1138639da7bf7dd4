<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <!-- <monster><name>Struck Out</name></monster> -->
  <monster>
    <name>Bog Lurker</name>
    <size>L</size>
    <type>monstrosity</type>
    <alignment>neutral evil</alignment>
    <ac>14 (natural armor)</ac>
    <hp>85 (10d10+30)</hp>
    <speed>20 ft., swim 40 ft.</speed>
    <str>18</str>
    <dex>12</dex>
    <con>16</con>
    <int>5</int>
    <wis>12</wis>
    <cha>6</cha>
    <save>Con +5</save>
    <skill>Stealth +3</skill>
    <resist>cold; bludgeoning, piercing, and slashing from nonmagical attacks</resist>
    <immune>poison</immune>
    <conditionImmune>poisoned</conditionImmune>
    <senses>darkvision 60 ft.</senses>
    <cr>4</cr>
    <trait>
      <name>Knitting Flesh</name>
      <text>The lurker regains 15 hit points at the start of its turn. If it takes cold damage, this trait doesn't function on its next turn. It is destroyed only if it starts its turn with 0 hit points and doesn't regenerate.</text>
    </trait>
    <action>
      <name>Multiattack</name>
      <text>The lurker makes one bite attack and two tentacle attacks.</text>
    </action>
    <action>
      <name>Bite</name>
      <text>Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage plus 7 (2d6) poison damage, or half as much poison damage with a successful DC 13 Constitution saving throw.</text>
      <attack>Bite|+6|2d8+4</attack>
    </action>
    <action>
      <name>Tentacle</name>
      <text>Melee Weapon Attack: +6 to hit, reach 15 ft., one target. Hit: 10 (1d12 + 4) bludgeoning damage, and a Medium or smaller target is grappled (escape DC 14).</text>
    </action>
    <action>
      <name>Marsh Gas (Recharge 5-6)</name>
      <text>The lurker belches foul vapour in a 30-foot cone. Creatures in the cone take 21 (6d6) poison damage, or half damage with a successful DC 13 Constitution saving throw.</text>
    </action>
    <action>
      <name>Sink (Bonus Action)</name>
      <text>The lurker teleports to an open space within 30 feet.</text>
    </action>
  </monster>
</compendium>
