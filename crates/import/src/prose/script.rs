//! The sentences of one feature, read in order. A later one often amends an earlier one.

use highlander_statblock::*;

use super::lexicon::ASIDES;
use super::outcome::{add_effect, damage, effect, endings, merge, outcomes, tie};
use super::pattern::Cursor;
use super::steps::{block, imposes, last, table};

/// Where the next outcome goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Branch {
    #[default]
    Trunk,
    Failure,
    BadFailure,
    SecondFailure,
    Success,
}

/// The steps of a feature so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    pub(super) steps: Vec<Step>,
    pub(super) limbs: Option<u8>,
    pub(super) uses: Option<Uses>,
    branch: Branch,
}

type Rule = fn(&mut Script, &mut Cursor) -> Option<()>;

/// The save in a repeated save's ending, until the feature's own is put in its place.
const REPEAT: &str = "save con 0";

impl Script {
    /// Reads sentences until one is not understood.
    pub(super) fn read_all(&mut self, cursor: &mut Cursor) {
        while !cursor.is_done() && self.sentence(cursor).is_some() {}
    }

    /// Reads one whole sentence, or nothing.
    pub(super) fn sentence(&mut self, cursor: &mut Cursor) -> Option<()> {
        const RULES: &[Rule] = &[
            |_, cursor| {
                ASIDES
                    .iter()
                    .any(|aside| cursor.attempt(|c| c.expect(aside).filter(|()| c.sees("$"))).is_some())
                    .then_some(())
            },
            Script::limit,
            Script::immunity,
            Script::way_out,
            Script::petrifaction,
            Script::half_on_success,
            Script::meanwhile,
            Script::otherwise,
            Script::knock_out,
            Script::plain,
        ];
        let mut start = *cursor;
        let mut base = self.clone();
        base.label(&mut start);
        start.eat("(in addition|additionally|also|finally)");
        RULES.iter().find_map(|rule| {
            let (mut script, mut ahead) = (base.clone(), start);
            rule(&mut script, &mut ahead)?;
            while ahead.attempt(|cursor| script.limit(cursor)).is_some() {}
            ahead.expect("$")?;
            (*self, *cursor) = (script, ahead);
            Some(())
        })
    }

    fn label(&mut self, cursor: &mut Cursor) {
        const LABELS: &[(&str, Branch)] = &[
            ("failure or success :", Branch::Trunk),
            ("second failure :", Branch::SecondFailure),
            ("failure by 5 or more :", Branch::BadFailure),
            ("if (save fails|<victim> fails [this] [save]) by 5 or more", Branch::BadFailure),
            ("([first] failure :|<failure>)", Branch::Failure),
            ("(success :|<success>)", Branch::Success),
        ];
        if !cursor.sees("if <its> save is successful or") {
            self.branch =
                LABELS.iter().find(|(label, _)| cursor.eat(label)).map_or(self.branch, |(_, branch)| *branch);
        }
    }

    fn last_save(&mut self) -> Option<&mut Block> {
        last(&mut self.steps, &|block| block.save.is_some())
    }

    fn last_effect(&mut self) -> Option<&mut Block> {
        last(&mut self.steps, &|block| block.effect.is_some())
    }

    fn branch(&mut self) -> Option<&mut Vec<Step>> {
        Some(match self.branch {
            Branch::Trunk => &mut self.steps,
            Branch::Failure | Branch::SecondFailure => &mut self.last_save()?.fail,
            Branch::BadFailure => &mut self.last_save()?.fail_by_5,
            Branch::Success => &mut self.last_save()?.success,
        })
    }

    fn plain(&mut self, cursor: &mut Cursor) -> Option<()> {
        if self.branch == Branch::SecondFailure
            && self.last_effect()?.then.is_empty()
            && self.open_second_save().is_some()
        {
            outcomes(cursor, self.branch()?, 0)?;
            cursor.eat("instead of {condition} condition");
            if let Some(until) = endings(cursor) {
                self.last_effect()?.until.extend(until);
            }
            return Some(());
        }
        outcomes(cursor, self.branch()?, 0)?;
        if cursor.eat("(at which point|when) it repeats save") || cursor.eat("and repeats save at end of its next turn if it is still restrained ending effect on itself <success>") {
            self.last_effect()?.until = vec!["end of its next turn".parse().ok()?];
            self.last_effect()?.worth = Some(0);
        }
        if self.branch == Branch::BadFailure && cursor.eat("for same duration") {
            let Step::Block(first) = self.last_save()?.fail.last()?.clone() else { return None };
            self.last_effect()?.until = first.until;
            cursor.eat("or");
            self.last_effect()?.until.extend(endings(cursor).unwrap_or_default());
        }
        Some(())
    }

    /// Hangs a second save on the effect that waits for one.
    fn open_second_save(&mut self) -> Option<()> {
        self.last_effect()?.worth.take()?;
        let save = self.last_save()?.save.clone();
        self.last_effect()?.then.push(block(|block| block.save = save));
        Some(())
    }

    /// The first of two failed saves restrains, and the second turns to stone.
    fn petrifaction(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.eat("<victim> repeats save at end of its next turn if it is still restrained ending effect on itself <success>") {
            self.last_effect()?.until = vec!["end of its next turn".parse().ok()?];
            self.last_effect()?.worth = Some(0);
            return Some(());
        }
        cursor.expect("<victim> begins to turn to stone and is restrained . <victim> must repeat save at end of its next turn .")?;
        cursor.expect("<success> effect ends [on target] . <failure>")?;
        let restrained = Some(vec![Modifier::Suffers(Condition::Restrained)]);
        let until = vec!["end of its next turn".parse().ok()?];
        self.branch()?
            .push(block(|block| (block.effect, block.until, block.worth) = (restrained, until, Some(0))));
        self.open_second_save()?;
        outcomes(cursor, self.branch()?, 0)
    }

    /// How many it can hold, and how often it can be used.
    fn limit(&mut self, cursor: &mut Cursor) -> Option<()> {
        const ONE: &str = "[until [this] grapple ends] [and] (@|it) can't (use [its|this|that|same] ~ [~] [attack] (on|against)|make [~] [~] attacks against|attack|~) (another|other|different) (target|targets|creature|creatures) [with (it|its ~)]";
        const SEVERAL: &str = "(@ has # ~ [~] each of which can grapple [only] one (target|creature)|from one of [its] # ~ [~])";
        if cursor.eat("(@|it) can't take this action again until start of its next turn") {
            self.uses = Some(Uses::PerRound(1));
            return Some(());
        }
        last(&mut self.steps, &|block| imposes(block, Condition::Grappled))?;
        let all = "from (both|all [#]) [of @'s] ~ [claws]";
        self.limbs = Some(if cursor.eat(ONE) || cursor.eat(all) {
            1
        } else {
            cursor.read(SEVERAL.replace("~ [~])", "~)").as_str())?
        });
        // "… from one of two claws, and it is restrained until the grapple ends."
        let mut steps = self.branch()?.clone();
        if cursor.sees("and") && outcomes(cursor, &mut steps, 0).is_some() {
            *self.branch()? = steps;
        }
        Some(())
    }

    /// "… is immune to this for the next 24 hours."
    fn immunity(&mut self, cursor: &mut Cursor) -> Option<()> {
        let also_after = cursor.eat("if <its> save is successful or [if] effect ends (for|on) it");
        (also_after || self.branch == Branch::Success || cursor.sees("<victim> that succeeds"))
            .then_some(())?;
        cursor.expect("<victim> [that succeeds on save] (is|becomes) immune to (@'s|this|~) [~] [~] [~] [~] [~] [~] [~] for [next] # hours")?;
        let inure = Step::Deed("immune to this".parse().ok()?);
        if also_after {
            self.last_effect()?.after.push(inure.clone());
        }
        self.last_save()?.success.push(inure);
        Some(())
    }

    /// A further way for the last effect to end.
    fn way_out(&mut self, cursor: &mut Cursor) -> Option<()> {
        const WAYS: super::pattern::Glossary = &[
            ("after # (minute|minutes) it succeeds automatically", "$1 min"),
            (
                "(<victim> wakes [up]|[this] effect ends [for (target|creature)]) if <victim> takes damage or [if] <wakes>",
                "damaged;an action",
            ),
            (
                "as action <victim> can make dc # {ability} check (escaping from|bursting) webbing <success>",
                "$2 check $1",
            ),
            (
                "effect ends if webbing is destroyed . webbing has ac # # hp is vulnerable to fire damage and immune to [bludgeoning] [poison] [and psychic] damage",
                "destroyed ac $1 hp $2",
            ),
            (
                "webbing can also be attacked and destroyed ac # hp # vulnerability to fire damage immunity to bludgeoning poison and psychic damage",
                "destroyed ac $1 hp $2",
            ),
        ];
        let until = cursor.translate(WAYS).or_else(|| {
            let lasts = cursor.eat("(this effect|these effects|effect) (lasts|last)");
            (lasts || cursor.sees("<victim> (can repeat|repeats|may repeat)")).then(|| endings(cursor))?
        })?;
        self.last_effect()?.until.extend(until);
        Some(())
    }

    fn half_on_success(&mut self, cursor: &mut Cursor) -> Option<()> {
        (self.branch == Branch::Success).then_some(())?;
        cursor.expect("[<victim>] [takes] [only] half [as much] [{type}] damage [only]")?;
        cursor.list("(and|or|but)", |c| {
            c.expect("[it] [isn't|aren't|not] [knocked] ({condition}|pushed [away|back]|pulled)")
                .filter(|()| true)
        });
        self.branch()?.insert(0, Deed::HalfDamage.into());
        if cursor.sees("and") {
            outcomes(cursor, self.branch()?, 0)?;
        }
        Some(())
    }

    /// "While poisoned in this way, the target is paralyzed."
    fn meanwhile(&mut self, cursor: &mut Cursor) -> Option<()> {
        let condition = tie(cursor)?;
        let mut more = cursor.attempt(effect)?.effect;
        let repeat: Ending = REPEAT.parse().ok()?;
        let repeats = more.until.contains(&repeat);
        more.until.retain(|ending| *ending != repeat);
        let host = last(&mut self.steps, &|block| imposes(block, condition))?;
        host.until.extend(repeats.then_some(repeat));
        if self.branch != Branch::BadFailure && more.until.is_empty() {
            return merge(host, more);
        }
        // It can end sooner than its host, or befalls only some, so it is an effect of its own.
        more.until.extend(host.until.clone());
        more.effect.get_or_insert_default().insert(0, Modifier::Suffers(condition));
        (self.branch == Branch::BadFailure).then_some(())?;
        add_effect(self.branch()?, super::outcome::Lasting { effect: more, tied_to: None })
    }

    fn otherwise(&mut self, cursor: &mut Cursor) -> Option<()> {
        cursor.expect("(otherwise|it otherwise)")?;
        let Step::Block(guarded) = self.branch()?.last_mut()? else { return None };
        (!guarded.requires.is_empty()).then_some(())?;
        outcomes(cursor, &mut guarded.otherwise, 0)
    }

    /// Fire that goes on until it is put out; venom that leaves its victim stable.
    fn knock_out(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.eat("until <victim> takes action to douse (fire|flames|@) <victim> takes") {
            let steps = damage(cursor)?;
            let when = if cursor.eat("at end of <each-turn>") {
                Trigger::TurnEnd
            } else {
                cursor.expect("at start of <each-turn>").map(|()| Trigger::TurnStart)?
            };
            let burning = self.last_effect().filter(|effect| effect.name == Some(Name::new("Burning")))?;
            burning.on =
                vec![table(|carried: &mut Carried| (carried.when, carried.steps) = (Some(when), steps))];
            return Some(());
        }
        None
    }

    /// The finished steps; `None` if a sentence that they wait for never came.
    pub(super) fn finish(mut self) -> Option<Self> {
        settle(&mut self.steps, None)?;
        Some(self)
    }
}

/// Gives each repeated save the terms of the save that it repeats.
fn settle(steps: &mut [Step], around: Option<&Save>) -> Option<()> {
    let repeat: Ending = REPEAT.parse().ok()?;
    for step in steps {
        let Step::Block(block) = step else { continue };
        let Block { save, until, steps, fail, fail_by_5, success, then, otherwise, worth, .. } = &mut **block;
        let terms = save.as_ref().or(around);
        (worth.is_none() && (save.is_none() || !fail.is_empty())).then_some(())?;
        for ending in until.iter_mut().filter(|ending| **ending == repeat) {
            *ending = format!("save {}", terms?).parse().ok()?;
        }
        [steps, fail, fail_by_5, success, then, otherwise]
            .into_iter()
            .try_for_each(|steps| settle(steps, terms))?;
    }
    Some(())
}
