//! The laws, by name.

macro_rules! laws {
    ($($law:ident $name:literal $statement:literal)+) => {
        /// Something that is true of every fight.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Law {$(
            #[doc = $statement]
            $law,
        )+}

        impl Law {
            /// Every law.
            pub const ALL: &'static [Self] = &[$(Self::$law),+];

            /// Its name in labels, logs and reports.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$law => $name,)+ }
            }

            /// What it says.
            pub const fn statement(self) -> &'static str {
                match self { $(Self::$law => $statement,)+ }
            }
        }
    };
}

laws! {
    Arrivals "arrivals" "A creature enters with the hit points of its hit dice, and only if it is lined up or called."
    Initiative "initiative" "Initiative is a d20 and the creature's bonus, and the highest goes first."
    TurnOrder "turn-order" "Everyone has one turn a round, in order."
    Actions "actions" "A creature that can act has one action and one bonus action; one that cannot has none."
    Multiattack "multiattack" "A multiattack makes the attacks that it lists, and no more."
    Reactions "reactions" "A creature that can react does so once between its turns."
    LegendaryActions "legendary-actions" "Legendary actions come one after each other turn, while their uses last."
    Spells "spells" "A spell needs its slot, keeps to the limit on spells in a turn, and fails if it is countered."
    LimitedUses "limited-uses" "A feature is used no more often than its stat block says."
    Recharge "recharge" "A spent feature rolls to recharge, and comes back on the faces that it lists."
    NoIdling "no-idling" "Nobody passes up a chance to attack that is sure to be worth taking, or fails to go where it set out for on clear ground."
    Targets "targets" "A feature is aimed at someone whom it may be aimed at, and can reach."
    Areas "areas" "An area catches all that it has room for, and no more."
    Triggers "triggers" "A trait or a rider fires whenever its moment comes and its terms are met, and only then."
    Forms "forms" "A form gives its creature's body and features, and ends at 0 hit points."
    Steps "steps" "A feature does what its stat block says and nothing else, with the dice that it says."
    AttackBonus "attack-bonus" "An attack adds its own bonus, and what effects give or take."
    AttackEdge "attack-edge" "An attack has advantage or disadvantage just when a rule gives it."
    ArmorClass "armor-class" "An attack is rolled against its target's armor class."
    AttackOutcome "attack-outcome" "An attack hits if it reaches the armor class; a natural 1 misses, and a 20 is critical."
    SaveDc "save-dc" "A saving throw that is due is made, with the ability and the DC that are written."
    SaveBonus "save-bonus" "A saving throw adds the creature's own bonus, and what effects give or take."
    SaveEdge "save-edge" "A saving throw has advantage or disadvantage, or needs no roll, just when a rule says so."
    SaveOutcome "save-outcome" "A saving throw succeeds if it reaches the DC."
    AbilityChecks "ability-checks" "An escape, a dispelling or first aid works if its check reaches the DC."
    DamageDice "damage-dice" "Damage is the sum of its dice and its modifier; a critical hit doubles the dice alone."
    DamageTaken "damage-taken" "Damage is halved by a save, reduced, resisted and doubled, in that order."
    HitPoints "hit-points" "A wound comes off temporary hit points and then off hit points; a drain lowers what it names."
    Healing "healing" "Healing restores what was rolled, up to the maximum."
    Dropping "dropping" "At 0 hit points a monster dies, and a character falls or dies outright."
    DeathSaves "death-saves" "The dying roll on each turn: three successes steady them, and three failures kill."
    EffectsStart "effects-start" "An effect starts when it is imposed, with its conditions and its count."
    Immunities "immunities" "Nobody is given a condition, or touched by a feature, that it is proof against."
    RepeatedSaves "repeated-saves" "An effect that allows a new save gets one, and ends when it is made."
    EffectsEnd "effects-end" "An effect ends when its time is up or its ending comes, and not before."
    Concentration "concentration" "Damage calls for a save to keep concentration, and its loss ends the spell."
    FightEnd "fight-end" "A fight ends when one side is left or nothing more can happen, and the winners tend their dying."
    Rests "rests" "Between fights effects run out on time, a rest gives back just what it should, and the next fight starts with what is left."
    Distance "distance" "On a map, a feature goes no further than its range, and needs a clear line to its target."
    Reach "reach" "On a map, a melee attack or a touch needs its target within reach."
    Speed "speed" "On a map, each step is to an open neighbouring square and is paid for out of a speed; a move ends in a free space."
    Area "area" "On a map, an area has its shape, is put within range, and catches just those who are in it."
    Provocation "provocation" "On a map, leaving an enemy's reach offers it one attack for its reaction, just when the rules say so."
    Displacement "displacement" "On a map, a creature is placed, pushed, pulled, dragged or teleported as far as is due, and to a free space."
    Falling "falling" "On a map, whoever has nothing to hold it up falls, takes a d6 for each 10 feet, and lands prone."
}
