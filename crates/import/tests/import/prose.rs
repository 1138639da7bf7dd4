//! Rules English, and the features that it means.

use highlander_import::Monster;
use highlander_statblock::{Feature, StatBlock};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::sloppy::seeded;
use crate::{only, unmodelled};

pub(crate) const HEAD: &str = "Mire Beast\nLarge beast\nArmor Class 12\nHit Points 30\nSpeed 30 ft.\n\
    STR 10 DEX 10 CON 10 INT 10 WIS 10 CHA 10\nChallenge 1\n";

const OTHERS: &str = "Fang. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d8) piercing damage.\n\
    Paw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 3 (1d6) slashing damage.\n\
    Quill. Ranged Weapon Attack: +4 to hit, range 20/60 ft., one target. Hit: 2 (1d4) piercing damage.\n";

pub(crate) const STRIKE: &str =
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (2d6) cold damage";

/// What follows an attack's damage, and the steps that follow it in `hit`.
#[rustfmt::skip]
const RIDERS: &[(&str, &str)] = &[
    (", and the target must succeed on a DC 12 Strength saving throw or be pushed 10 feet and knocked prone.",
     r#"{ save = "str 12", fail = ["push 10 ft", "prone"] }"#),
    (". If the target isn't a plant, it must pass a DC 11 Constitution saving throw or be stunned for 2 rounds.",
     r#"{ if = ["target is not plant"], save = "con 11", fail = [{ effect = ["stunned"], until = ["2 rounds"] }] }"#),
    (", and the target must make a DC 11 Constitution save or be poisoned for 1 minute. A poisoned creature can't take reactions. It repeats the save at the end of each turn.",
     r#"{ save = "con 11", fail = [{ effect = ["poisoned", "no reactions"], until = ["1 min", "save con 11"] }] }"#),
    (", and the target is grappled (escape DC 13) and restrained.",
     r#"{ effect = ["grappled", "restrained"], until = ["escape 13"] }"#),
    (", and the target is blinded for 1d2 rounds.",
     r#"{ roll = 2, results = [{ from = 1, do = [{ effect = ["blinded"], until = ["1 rounds"] }] }, { from = 2, do = [{ effect = ["blinded"], until = ["2 rounds"] }] }] }"#),
    (", and the target is frightened and deafened until the end of the beast's next turn.",
     r#"{ if = ["target is not immune to frightened"], effect = ["frightened", "deafened"], until = ["end of source's next turn"], else = [{ effect = ["deafened"], until = ["end of source's next turn"] }] }"#),
    (". The target's hit point maximum decreases by the cold damage dealt, and the beast regains that many hit points.",
     r#""drain the cold damage", { to = "self", do = ["heal the cold damage"] }"#),
    (" plus 3 (1d6) acid damage if the attack roll had Advantage.",
     r#"{ if = ["it is made with advantage"], do = ["1d6 acid"] }"#),
    (", and the target catches fire. Until someone uses an action to douse it, it takes 2 (1d4) fire damage at the end of its turns.",
     r#"{ effect = [], name = "Burning", until = ["an action"], on = [{ when = "turn end", do = ["1d4 fire"] }] }"#),
    (". The target must make a DC 10 Wisdom save or be blinded for 1 minute. If it fails by 5 or more, it is stunned for 1 round. A blinded target repeats the save at the end of each turn.",
     r#"{ save = "wis 10", fail = [{ effect = ["blinded"], until = ["1 min", "save wis 10"] }], fail_by_5 = [{ name = "Test (stunned)", effect = ["stunned"], until = ["1 rounds"] }] }"#),
    (". The target must make a DC 10 Wisdom save or be poisoned for 1 hour. If it fails by 5 or more, it is also unconscious while poisoned. It wakes if it takes damage.",
     r#"{ save = "wis 10", fail = [{ effect = ["poisoned"], until = ["1 h"] }], fail_by_5 = [{ if = ["target is poisoned"], name = "Test (unconscious)", effect = ["unconscious"], until = ["1 h", "damaged"] }] }"#),
    (" and target: DC 12 Con save or stunned 1 min. Stunned target can re-save at end of each turn success ends effect.",
     r#"{ save = "con 12", fail = [{ effect = ["stunned"], until = ["1 min", "save con 12"] }] }"#),
    (" + 3 (1d6) acid and knocked prone (DC 11 Str negates).", r#""1d6 acid", { save = "str 11", fail = ["prone"] }"#),
    (", and the beast regains 3 hit points and is invisible for 1 round.",
     r#"{ to = "self", do = ["heal 3"] }, { to = "self", do = [{ effect = ["invisible"], until = ["1 rounds"] }] }"#),
    (". A prone target takes an extra 3 (1d6) damage.", r#"{ if = ["target is prone"], do = ["1d6 cold"] }"#),
    (", and the target falls prone. If the beast moved 15 feet straight toward it before the hit, the attack deals an extra 2 (1d4) fire damage.",
     r#"{ if = ["self charges 15 ft"], do = ["1d4 fire"] }, "prone""#),
    (", and the target is smeared with tar for 1 minute. While smeared, it has a -2 penalty to AC. Any creature can use an action to scrape off the tar with a DC 9 Dexterity check.",
     r#"{ effect = ["-2 ac"], until = ["1 min", "dex check 9"] }"#),
    (", and the target takes 2 (1d4) ongoing acid damage. A creature can use its action to wash the acid away.",
     r#"{ effect = [], until = ["an action"], on = [{ when = "turn end", do = ["1d4 acid"] }] }"#),
    (". The target takes 2 (1d4) acid damage at the end of its next turn.",
     r#"{ effect = [], until = ["end of its next turn"], on = [{ when = "turn end", do = ["1d4 acid"] }] }"#),
    (", and the target is grappled if it is Small or smaller (escape DC 10), and a Tiny creature grappled in this way is blinded.",
     r#"{ if = ["target is small or smaller"], do = [{ if = ["target is tiny or smaller"], effect = ["grappled", "blinded"], until = ["escape 10"], else = [{ effect = ["grappled"], until = ["escape 10"] }] }] }"#),
    (". If both attacks hit the same creature, it falls prone.",
     r#"{ effect = [], name = "Test Hits", count = 1, until = ["end of this turn"] }, { if = ["target has 2 Test Hits"], unless = ["target has 3 Test Hits"], do = ["prone"] }"#),
    (". The target must make a DC 10 Wisdom save or be charmed for 1 minute. If it fails by 5 or more, it is blinded while charmed. A charmed target repeats the save at the end of each turn.",
     r#"{ save = "wis 10", fail = [{ effect = ["charmed"], until = ["1 min", "save wis 10"] }], fail_by_5 = ["end Test", { name = "Test (charmed)", effect = ["charmed", "blinded"], until = ["1 min", "save wis 10"] }] }"#),
    (". The target must pass a DC 10 Wisdom save or be deafened for 1 hour. If it fails by 5 or more, it is blinded for 1 minute. A blinded target repeats the save at the end of each turn.",
     r#"{ save = "wis 10", fail = [{ effect = ["deafened"], until = ["1 h"] }], fail_by_5 = [{ name = "Test (blinded)", effect = ["blinded"], until = ["1 min", "save wis 10"] }] }"#),
    (", and the target is deafened for 2d2 rounds.",
     r#"{ roll = 4, results = [{ from = 1, do = [{ effect = ["deafened"], until = ["2 rounds"] }] }, { from = 2, do = [{ effect = ["deafened"], until = ["3 rounds"] }] }, { from = 4, do = [{ effect = ["deafened"], until = ["4 rounds"] }] }] }"#),
    (". The target and each creature within 10 feet of it must pass a DC 9 Dexterity save or fall prone.",
     r#"{ to = "10 ft radius", do = [{ save = "dex 9", fail = ["prone"] }] }"#),
    (", and the barb sticks in the target. While the barb is stuck, the target can't regain hit points. A creature can use an action to remove the barb.",
     r#"{ effect = ["no healing"], until = ["an action"] }"#),
    (", and the beast attaches to the target. At the start of each of the beast's turns, the target loses 2 (1d4) hit points. A creature can use its action to detach the beast.",
     r#"{ effect = ["attached"], until = ["an action"], on = [{ when = "source's turn start", do = ["1d4 untyped"] }] }"#),
    (", and the target must pass a DC 9 Wisdom save or fall prone. On a success it is immune to the venom for 24 hours.", r#"{ unless = ["target is under Inured to Test from self"], save = "wis 9", fail = ["prone"], success = [{ effect = [], name = "Inured to Test" }] }"#),
    (", and the target is blinded or deafened (the beast's choice) for 1 round.", r#"{ choose = [[{ effect = ["blinded"], until = ["1 rounds"] }], [{ effect = ["deafened"], until = ["1 rounds"] }]] }"#),
    (", and the target has disadvantage on attacks against anyone except the beast for 1 round.", r#"{ effect = ["disadvantage on attacks"], while = ["target is not source"], until = ["1 rounds"] }"#),
    (", and the target is poisoned for 1 minute. While poisoned, it has disadvantage on ranged attacks.", r#"{ do = [{ effect = ["poisoned"], until = ["1 min"], after = ["end Test (rider 1)"] }, { if = ["target is under Test from self"], name = "Test (rider 1)", effect = ["disadvantage on attacks"], while = ["it is ranged"] }] }"#),
    (", and the target has disadvantage on its next attack roll.", r#"{ effect = ["disadvantage on attacks"], until = ["it attacks"] }"#),
    (", and the target contracts a disease. While diseased, it can't regain hit points except through magic. It repeats the save each dawn.", r#"{ effect = ["noticeable"], name = "Festering" }"#),
    (", and the target loses 2 (1d4) hit points at the end of its next turn.", r#"{ effect = [], until = ["end of its next turn"], on = [{ when = "turn end", do = ["1d4 untyped"] }] }"#),
    (", and the target spends its next turn coughing.", r#"{ effect = ["no actions", "no bonus actions"], until = ["end of its next turn"] }"#),
    (". The beast then takes 2 (1d4) fire damage.", r#"{ to = "self", do = ["1d4 fire"] }"#),
    (", and the target is blinded until the end of its turn.", r#"{ effect = ["blinded"], until = ["end of its next turn"] }"#),
    (", and the target catches fire; until someone uses an action to douse it, it takes 2 (1d4) fire damage at the end of its turns.", r#"{ effect = [], name = "Burning", until = ["an action"], on = [{ when = "turn end", do = ["1d4 fire"] }] }"#),
    (", and the target is knocked prone or pushed 5 feet away from the beast (the beast's choice).", r#"{ choose = [["prone"], ["push 5 ft"]] }"#),
    (", and the target is charmed for 1 hour. If it takes damage, the effect ends.", r#"{ effect = ["charmed"], until = ["1 h", "damaged"] }"#),
];

/// An action's text, and its keys.
#[rustfmt::skip]
const ACTIONS: &[(&str, &str)] = &[
    ("Melee Weapon Attack: +5 to hit, reach 10 ft., one prone creature. Hit: 4 (1d8) slashing damage, or 5 (1d10) if used two-handed.",
     r#"attack = "melee weapon +5", reach = 10, if = ["target is prone"], hit = ["1d10 slashing"]"#),
    ("Ranged Weapon Attack: +4 to hit 30/120' one target 4 (1d8) piercing damage + 3 (1d6) poison.",
     r#"attack = "ranged weapon +4", range = 30, long_range = 120, hit = ["1d8 piercing", "1d6 poison"]"#),
    ("Ranged Spell Attack: −1 to hit, range 60 ft., one target. Hit: 7 (2d6) fire damage, or 3 (1d6) if the beast is Bloodied.",
     r#"attack = "ranged spell -1", range = 60, hit = [{ if = ["self is bloodied"], do = ["1d6 fire"], else = ["2d6 fire"] }]"#),
    ("Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: The target is grappled (escape DC 9). The beast can grapple up to three foes at once.",
     r#"attack = "melee weapon +5", hit = [{ effect = ["grappled"], limit = 3, until = ["escape 9"] }]"#),
    ("The beast spits mud in a line 40 feet long and 5 feet wide. Every creature in the line must make a DC 14 Dexterity save. Those who fail take 9 (2d8) acid damage and fall prone. Those who succeed take half damage and aren't knocked prone.",
     r#"target = "40 ft line", save = "dex 14", fail = ["2d8 acid", "prone"], success = ["half damage"]"#),
    ("All non-undead creatures within 20 feet take 7 (2d6) thunder damage and are deafened for 1 minute; a successful DC 12 Constitution save halves the damage and prevents the deafness.",
     r#"target = "20 ft radius", if = ["target is not undead"], save = "con 12", fail = ["2d6 thunder", { effect = ["deafened"], until = ["1 min"] }], success = ["half damage"]"#),
    ("The beast glowers at up to two creatures within 30 feet. Each target must pass a DC 12 Wisdom save against this magic or be frightened for 1 round. A creature that succeeds is immune to this glower for 24 hours.",
     r#"tags = ["magical"], target = "2 enemies", range = 30, save = "wis 12", fail = [{ effect = ["frightened"], until = ["1 rounds"] }], success = ["immune to this"]"#),
    ("Wisdom Saving Throw: DC 13, one creature within 60 feet. First Failure: The target is stunned until the end of its next turn, when it repeats the save. Second Failure: The target drops to 0 Hit Points.",
     r#"range = 60, save = "wis 13", fail = [{ effect = ["stunned"], until = ["end of its next turn"], then = [{ save = "wis 13", fail = ["drop to 0"] }] }]"#),
    ("The beast makes a fang attack against a Small or smaller target that is grappled by it. If it hits, the target is swallowed. While swallowed, it is blinded and takes 3 (1d6) acid damage at the start of the beast's turn. It can have two creatures swallowed at once.",
     r#"attack = "melee weapon +4", if = ["target is small or smaller", "target is grappled by self"], hit = ["1d8 piercing", "release", { effect = ["swallowed", "blinded"], limit = 2, after = ["prone"], on = [{ when = "source's turn start", do = ["1d6 acid"] }] }]"#),
    ("The beast leaps up to 20 feet and makes one Paw or Fang attack.", r#"do = ["use Paw or Fang"]"#),
    ("The beast casts Fireball (level 5 version), using Wisdom as its spellcasting ability (spell save DC 15).",
     r#"like = "Fireball", with = { dc = 15, slot = 5 }"#),
    ("Belches silt in a 20' cone. Each creature in area: 7 (2d6) acid and blinded until end of beast's next turn (DC 12 Dex half not blinded).",
     r#"target = "20 ft cone", save = "dex 12", fail = ["2d6 acid", { effect = ["blinded"], until = ["end of source's next turn"] }], success = ["half damage"]"#),
    ("The beast croaks at a creature within 20 feet forcing it to make a DC 12 Wisdom save. The creature takes 7 (2d6) psychic damage on a failure or half damage on a success. Oozes have disadvantage on this save.",
     r#"range = 20, save = "wis 12 with disadvantage for ooze", fail = ["2d6 psychic"], success = ["half damage"]"#),
    ("Each creature with Intelligence of 4 or higher within 10 feet must pass a DC 12 Wisdom save or be frightened for 1 minute. A creature repeats the save at the start of each turn, taking 2 (1d4) psychic damage on a failure or ending the effect on a success.",
     r#"target = "10 ft radius", unless = ["target has int at most 3"], save = "wis 12", fail = [{ effect = ["frightened"], until = ["1 min"], on = [{ when = "turn start", do = [{ save = "wis 12", fail = ["1d4 psychic"], success = ["end Test"] }] }] }]"#),
    ("One creature within 5 feet makes a DC 9 Constitution save. On a failure it is restrained by creeping clay. At the end of its next turn it repeats the save. On a success the effect ends. On a failure it is petrified.",
     r#"range = 5, save = "con 9", fail = [{ effect = ["restrained"], until = ["end of its next turn"], then = [{ save = "con 9", fail = ["petrified"] }] }]"#),
    ("The beast moves up to its speed in a straight line and can move through the space of any Small or smaller creature. When it enters a creature's space, that creature must pass a DC 11 Strength save or fall prone.",
     r#"target = "30 ft line", if = ["target is small or smaller"], save = "str 11", fail = ["prone"]"#),
    ("One creature grappled by the beast is hurled 30 feet. If it hits a solid surface, it takes 2 (1d4) bludgeoning damage for every 10 feet.",
     r#"if = ["target is grappled by self"], do = ["push 30 ft", "3d4 bludgeoning"]"#),
    ("Melee Spell Attack or Ranged Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 2 fire damage.", r#"attack = "melee spell +3", hit = ["2 fire"]"#),
    ("Melee Weapon or Ranged Spell Attack: +3 to hit, reach 5 ft., one target. Hit: 2 fire damage.", r#"attack = "melee weapon +3", hit = ["2 fire"]"#),
    ("Ranged Weapon or Melee Spell Attack: +3 to hit, reach 5 ft., one target. Hit: 2 fire damage.", r#"attack = "melee spell +3", hit = ["2 fire"]"#),
    ("Melee Spell or Ranged Attack: +3 to hit, reach 5 ft., one target. Hit: 2 fire damage.", r#"attack = "melee spell +3", hit = ["2 fire"]"#),
    ("Melee or Ranged Spell Attack: +3 to hit, reach 5 ft., one target. Hit: 2 fire damage.", r#"attack = "melee spell +3", hit = ["2 fire"]"#),
    ("Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: The target is grappled (escape DC 9). The beast can't use the same feeler on another target.", r#"ruling = "It has a limb for each creature that it holds.", attack = "melee weapon +5", hit = ["grapple 9"]"#),
    ("Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 3 (1d6) acid damage. Metal armor worn by the target rusts and takes a permanent -2 penalty to AC.", r#"ruling = "Armor corrodes as far as AC 10, and never breaks.", attack = "melee weapon +5", hit = ["1d6 acid", { if = ["target is tagged metal armor"], unless = ["target has ac at most 10"], effect = ["-2 ac"], name = "Corroded Armor", count = 1 }]"#),
    ("One creature within 10 feet must pass a DC 12 Wisdom save or be charmed for 1 hour. The charmed target follows the beast's orders. It repeats the save if it is harmed. The beast can have two creatures charmed at once.", r#"range = 10, save = "wis 12", fail = [{ effect = ["charmed", "fights for source"], limit = 2, until = ["1 h", "save wis 12 when damaged"] }]"#),
    ("One creature within 10 feet must pass a DC 12 Wisdom save or be slowed for 1 round.", r#"ruling = "To be slowed is what the Slow spell makes it.", range = 10, save = "wis 12", fail = [{ effect = ["half speed", "-2 ac", "-2 to dex saves", "no reactions", "action or bonus action", "one attack"], until = ["1 rounds"] }]"#),
    ("One creature within 10 feet must pass a DC 12 Wisdom save or be slowed for 1 round. A slowed creature can't take reactions.", r#"range = 10, save = "wis 12", fail = [{ effect = ["no reactions"], until = ["1 rounds"] }]"#),
    ("One creature within 10 feet must pass a DC 12 Wisdom save or use its reaction to move up to its speed away from the beast.", r#"ruling = "A creature that is made to move only loses its reaction.", range = 10, save = "wis 12", fail = [{ effect = ["no reactions"], until = ["start of its next turn"] }]"#),
    ("Each creature that isn't a goblin or hag within 10 feet takes 3 (1d6) fire damage. The beast then loses 4 hit points.", r#"target = "10 ft radius", if = ["target is not tagged goblin", "target is not tagged hag"], do = ["1d6 fire", { to = "self", do = [{ unless = ["self is under Test Recoil"], do = [{ effect = [], name = "Test Recoil", until = ["end of this turn"] }, "4 untyped"] }] }]"#),
    ("The beast envelops one creature that it is grappling. The enveloped creature is blinded.", r#"if = ["target is grappled by self"], unless = ["target is under Test"], do = [{ effect = ["blinded"], until = ["source drops"], on = [{ when = "any turn end", unless = ["self is held by source"], do = [{ to = "self", do = ["end Test"] }] }] }]"#),
    ("The beast fills a 10-foot sphere with smoke for 1 minute. The area is heavily obscured.", r#"ruling = "It stands inside, and so does whoever deals with it.", target = "self", do = [{ effect = ["in fog"], until = ["1 min"] }]"#),
    ("The beast makes one Fang attack with advantage.", r#"do = [{ to = "self", do = [{ effect = ["advantage on attacks"], until = ["it attacks", "end of this turn"] }] }, "use Fang"]"#),
    ("One ally within 30 feet can use its reaction to make one weapon attack.", r#"target = "another ally", range = 30, do = ["make a weapon attack"]"#),
    ("The beast licks another creature. The target magically regains 7 (2d6) hit points.", r#"tags = ["magical"], target = "another ally", do = ["heal 2d6"]"#),
];

#[rustfmt::skip]
const MULTIATTACKS: &[(&str, &[&str])] = &[
    ("The beast makes three attacks: two with its paws and one with its fang or three with its quills.", &["2 Paw, Fang", "3 Quill"]),
    ("The beast makes two melee attacks or two ranged attacks.", &["2 Fang or Paw", "2 Quill"]),
    ("The beast makes three Paw attacks. It can replace one attack with a Quill attack.", &["2 Paw, Paw or Quill"]),
    ("The beast makes three Paw attacks. It can use its Fang in place of two attacks.", &["3 Paw", "Paw, Fang"]),
    ("The beast makes two melee attacks, only one of which can be with its fang.", &["Paw, Paw or Fang"]),
    ("The beast makes one Paw attack. If that attack hits, it can make one Fang attack against the same target.", &["Paw, Fang after a hit"]),
    ("The beast makes 1d4 Quill attacks.", &["1d4 Quill"]),
    ("The beast makes two melee attacks, neither of which can be a fang.", &["2 Paw"]),
    ("The beast makes two Paw attacks. One of these can be replaced by a Fang attack.", &["Paw, Paw or Fang"]),
];

#[rustfmt::skip]
const TRAITS: &[(&str, &str)] = &[
    ("The beast regains 7 hit points at the start of each turn if it has at least 1 hit point.", r#"like = "Regeneration", with = { amount = 7 }"#),
    ("If the beast moves at least 15 feet straight toward a foe and hits it with its paw in the same turn, the target takes an extra 3 (1d6) damage. It must succeed on a DC 11 Strength save or be knocked prone.",
     r#"like = "Charge", with = { attack = "Paw", feet = 15, dice = "1d6", dc = 11 }"#),
    ("The beast has advantage on saves against poison or being stunned.", r#"passive = ["advantage on saves against poison", "advantage on saves against stunned"]"#),
    ("When the beast dies, its belly explodes. Creatures within 10 feet of it take 7 (2d6) acid damage.", r#"when = "death", target = "10 ft radius", do = ["2d6 acid"]"#),
    ("Any creature that starts its turn within 5 feet of the beast takes 2 cold damage.", r#"when = "enemy turn start", target = "5 ft radius", do = ["2 cold"]"#),
    ("Whenever the beast takes 10 or more thunder damage, it must pass a DC 10 Constitution save or fall prone.", r#"when = "damaged", target = "self", if = ["the damage is thunder"], unless = ["the damage is at most 9", "self is down"], save = "con 10", fail = ["prone"]"#),
    ("The beast takes 5 fire damage when it starts its turn in sunlight.", r#"when = "turn start", target = "self", if = ["there is sunlight"], unless = ["self is down"], do = ["5 fire"]"#),
    ("A creature that starts its turn grappled by the beast takes 3 (1d6) acid damage.", r#"when = "enemy turn start", if = ["target is grappled by self"], do = ["1d6 acid"]"#),
    ("A creature that starts its turn within 10 feet of the beast must pass a DC 10 Wisdom save or fall prone. Unless surprised, a creature can avert its gaze to avoid the save. If it does, it can't see the beast until the start of its next turn. If it looks at the beast in the meantime, it must immediately attempt the save.", r#"ruling = "A creature that is not surprised looks away if it would fail the save one time in four or more.", when = "enemy turn start", target = "10 ft radius", do = [{ if = ["target averts its eyes from wis 10"], effect = ["blind to source"], name = "Averted Eyes", until = ["start of its next turn"], else = [{ save = "wis 10", fail = ["prone"] }] }]"#),
    ("While in a swamp, the beast has resistance to fire damage.", r#"inert = "The pit has a bare floor.""#),
    ("If it is slain, the beast regrows in 2d4 days, unless a dryad blesses its stump.", r#"inert = "It matters only after the fight.""#),
    ("A creature that starts its turn within 5 feet of a mire beast is deafened until the end of its turn.", r#"when = "enemy turn start", target = "5 ft radius", do = [{ effect = ["deafened"], until = ["end of this turn"] }]"#),
];

pub(crate) fn with_action(heading: &str, text: &str) -> Monster {
    only(&format!("{HEAD}Actions\n{heading}. {text}\n{OTHERS}"))
}

pub(crate) fn with_trait(heading: &str, text: &str) -> Monster {
    only(&format!("{HEAD}{heading}. {text}\nActions\n{OTHERS}"))
}

/// The first feature of `monster` is called Test and has these `keys`.
#[track_caller]
pub(crate) fn assert_means(monster: &Monster, keys: &str) {
    let read = monster.checked.block().features().next().unwrap().1;
    assert_eq!(read.name.as_str(), "Test");
    assert_is(read, keys);
}

/// The feature has these keys, and no others but its name. Its `on_a_map` is compared only if they give one.
#[track_caller]
pub(crate) fn assert_is(read: &Feature, keys: &str) {
    let head = "name = 'x'\nsize = 'tiny'\ntype = 'fey'\narmor_class = 1\nhit_points = 1";
    let expected =
        StatBlock::from_toml(&format!("{head}\naction = [{{ name = '{}', {keys} }}]", read.name)).unwrap();
    let mut read = read.clone();
    read.on_a_map.take_if(|_| !keys.contains("on_a_map"));
    assert_eq!(toml::to_string(&read), toml::to_string(&expected.actions[0]));
}

#[test]
fn riders() {
    for (text, steps) in RIDERS {
        let keys = format!(r#"attack = "melee weapon +5", hit = ["2d6 cold", {steps}]"#);
        assert_means(&with_action("Test", &format!("{STRIKE}{text}")), &keys);
    }
}

#[test]
fn actions() {
    ACTIONS.iter().for_each(|(text, keys)| assert_means(&with_action("Test", text), keys));
}

#[test]
fn multiattacks() {
    for (text, routines) in MULTIATTACKS {
        assert_means(&with_action("Test", text), &format!("multiattack = {routines:?}"));
    }
}

#[test]
fn a_spell_beside_two_attacks_is_not_one_of_them() {
    let monster =
        with_action("Multiattack", "The beast makes two attacks with its paws and casts one spell.");
    assert_is(&monster.checked.block().actions[0], r#"multiattack = ["2 Paw, a spell"]"#);
}

#[test]
fn traits() {
    TRAITS.iter().for_each(|(text, keys)| assert_means(&with_trait("Test", text), keys));
}

#[test]
fn a_familiar_name_with_other_text_is_not_the_familiar_trait() {
    for name in ["Pack Tactics", "Magic Resistance", "Regeneration", "Amphibious"] {
        let monster = with_trait(name, "The beast takes 5 fire damage whenever it hums.");
        assert_eq!(unmodelled(&monster), [name]);
        assert_eq!(monster.checked.block().traits[0].like, None);
    }
}

#[test]
fn a_heading_gives_uses_and_an_unknown_limit_is_not_dropped() {
    let strike = format!("{STRIKE}.");
    for (limit, uses) in
        [("Recharge 4–6", "recharge 4-6"), ("2/Day", "2/day"), ("Recharges after a Long Rest", "1/rest")]
    {
        assert_eq!(
            with_action(&format!("Test ({limit})"), &strike).checked.block().actions[0].uses,
            uses.parse().ok()
        );
    }
    assert_eq!(unmodelled(&with_action("Test (At Night Only)", &strike)), ["Test"]);
}

#[test]
fn breath_weapons_share_their_recharge() {
    let breath =
        |name| format!("{name} Breath. Each creature in a 15-foot cone takes 3 (1d6) {name} damage.");
    let text =
        format!("The beast uses one of the following breaths:\n{}\n{}", breath("Cold"), breath("Acid"));
    let monster = with_action("Breath Weapons (Recharge 6)", &text);
    for (action, name) in monster.checked.block().actions.iter().zip(["Cold Breath", "Acid Breath"]) {
        assert_eq!((action.name.as_str(), action.uses), (name, "recharge 6".parse().ok()));
        assert_eq!(action.pool, "Breath Weapons".parse().ok());
    }
    assert_eq!(unmodelled(&monster), [""; 0]);
}

#[test]
fn the_second_breath_weapon_shares_the_recharge_whatever_it_is_called() {
    let blast = "Each creature in a 15-foot cone takes 3 (1d6) cold damage.";
    let text = format!("The beast uses one of the following breaths:\nCold Breath. {blast}\nSleet. {blast}");
    let monster = with_action("Breath Weapons (Recharge 6)", &text);
    let sleet = &monster.checked.block().actions[1];
    assert_eq!((sleet.name.as_str(), sleet.uses), ("Sleet", "recharge 6".parse().ok()));
}

#[test]
fn what_is_unclear_or_only_begun_is_unmodelled() {
    for text in [
        "The beast makes three attacks: one with its fang and one with its paw.",
        "The beast makes two Tusk attacks.",
        "The beast points at a dead creature within 10 feet. It must pass a DC 12 Dexterity save or fall prone.",
        "The beast points at one creature marked by its brand. It must pass a DC 12 Dexterity save or fall prone.",
        "One creature within 10 feet must pass a DC 12 Wisdom save or be woozy for 1 minute.",
        "One creature within 10 feet must pass a DC 12 Wisdom save or be stunned.",
        "One creature within 10 feet makes a DC 12 Wisdom save, taking 4 fire damage on a failure or half on a success. A creature that fails also takes 4 acid damage.",
        &format!("{STRIKE}, and the target is grappled."),
        &format!(
            "{STRIKE}, and the target takes 2 ongoing acid damage. If the acid damage reduces it to 0 hit points, it dies."
        ),
        "Each creature in that area must pass a DC 12 Dexterity save or fall prone.",
        &format!("{STRIKE}, and the target must make a DC 12 Constitution saving throw."),
        &format!("{STRIKE}, and the target is cursed with mire rot."),
        &format!(
            "{STRIKE}, and the target must pass a DC 12 Strength save or fall prone. It also takes 3 acid damage."
        ),
        "One creature within 10 feet must pass a DC 12 Wisdom save or have disadvantage on saves against the beast's spells for 1 minute.",
        "The beast fills a 10-foot sphere with smoke for 1 minute. The area is heavily obscured, except to the beast.",
        "The beast calls 2 gloom hounds. They arrive in 1d4 rounds, acting as allies of the beast and obeying its commands.",
    ] {
        assert_eq!(unmodelled(&with_action("Test", text)), ["Test"], "{text}");
    }
}

#[test]
fn a_partly_understood_attack_keeps_its_damage_but_no_effect_without_its_end() {
    let text = format!("{STRIKE}, and the target is paralyzed. This passes when it sneezes.");
    let action = with_action("Test", &text).checked.block().actions[0].clone();
    assert_eq!((action.hit.len(), action.unmodelled), (1, Some(text[STRIKE.len() + 2..].to_owned())));
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Every clause is accounted for.
    #[test]
    fn a_clause_that_is_not_understood_makes_the_feature_unmodelled(
        text in select(RIDERS.iter().map(|(rider, _)| format!("{STRIKE}{rider}"))
            .chain(ACTIONS.iter().map(|(text, _)| text.to_string()))
            .chain(MULTIATTACKS.iter().map(|(text, _)| text.to_string())).collect::<Vec<_>>()),
        place in any::<Index>(),
        clause in select(&["unless it hums", "and ages 1d4 years", "while the moon is full", "but only twice"][..]),
    ) {
        let mut words: Vec<_> = text.split(' ').collect();
        words.insert(1 + place.index(words.len()), clause);
        let monster = with_action("Test", &words.join(" "));
        prop_assert!(unmodelled(&monster).contains(&"Test"), "{}", words.join(" "));
    }
}
