//! Clauses that give an earlier effect a way to end.

use highlander_statblock::{Condition, Deed, Ending, Formula, Modifier, Save, Step};

use crate::prose::lexicon::WAKINGS;
use crate::prose::phrases::effect::epithet;
use crate::prose::phrases::span::{remedy, retries, span};
use crate::prose::plot::place::Place;
use crate::prose::plot::{Effect, Retry, Span, Tie};
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};

/// "It can repeat the saving throw at the end of each of its turns."
pub(super) fn retry(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let tie = script.scope.tie.take().unwrap_or(Tie::Last);
    let mut more = if cursor.eat("(at which point|when) it repeats save") {
        let until = &mut script.host(&tie)?.span.until;
        Span { retries: vec![Retry::Once(until.pop().filter(|_| until.is_empty())?)], ..Span::default() }
    } else {
        cursor.eat("if [it is] still {condition}");
        // "A weakened creature", where the text has not called it that, bears the one effect that there is.
        let is_coined = cursor.0.first().is_some_and(|word| word.ends_with("ed") && !word.carries_a_rule());
        if is_coined && has_one_effect(script) {
            let coined = Tie::Epithet(cursor.0[0].to_string());
            cursor.advance(usize::from(
                !script.knows(&coined) && cursor.sees("~ (creature|target) [can] repeat*"),
            ));
        }
        retries(cursor)?
    };
    if cursor.eat("with disadvantage if (@ is (within|in) [its] line of sight|<victim> can [still] see @)") {
        let Save::Plain(abilities, dc) = script.throw()?.save.clone() else { return None };
        more.save.replace(Save::WithDisadvantage(abilities, dc)).is_none().then_some(())?;
        script.rule("It is always in sight of those who repeat the save.");
    }
    let is_open = |effect: &Effect| !effect.span.is_brief() && !effect.is_hold() && effect.worsens.is_none();
    let meant = |effect: &Effect| tie.holds(effect) && (tie != Tie::Last || is_open(effect));
    let spots = script.scope.place.effects(&mut script.nodes, meant);
    // Two effects side by side would each get a save of their own.
    spots.windows(2).all(|pair| pair[0].place != pair[1].place).then_some(())?;
    if script.throw().is_some_and(|throw| more.save.as_ref() == Some(&throw.save)) {
        more.save = None;
    }
    for spot in &spots {
        spot.effect(&mut script.nodes)?.span.add(more.clone());
    }
    (script.retried, script.about_monster) = (Some(spots.last()?.clone()), false);
    script.go_to(script.scope.place.clone())
}

fn has_one_effect(script: &mut Script) -> bool {
    Place::default().effects(&mut script.nodes, |_| true).len() == 1
}

/// "…, ending the effect on a success", which a repeated save does anyway.
pub(super) fn recovery(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    script.retried.as_ref()?;
    cursor.expect(
        "[or] ((<success>|success [:]|successful save) <recovers>|<recovers> [<success>]|to end (it|effect))",
    )
}

/// "A creature can use its action to make a DC 12 Strength check, freeing it on a success."
pub(super) fn way_out(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const WEAK: &str =
        "[vulnerability to ... damage] [and] [(immune|immunity) to ... damage [except ~~ !(!$)]]";
    #[rustfmt::skip]
    const WAYS: Glossary = &[
        ("after # (minute|minutes) it succeeds automatically", "$1 min"),
        ("~~ (close*|stop*|end*|crumble*|leave*|dissolve*|pop*|fall*|sooth*|heal*) ~~ if <victim> (receives magical healing|is magically healed) [ending effect]", "healed"),
        ("(or by giving <victim> magical healing|magical healing [also] (ends|stops|closes) <it>)", "healed"),
        ("[or] ~ ~~ can [also] be (attacked|attack) and destroyed ac # (hp #|# hp)", "destroyed ac $1 hp $2"),
        ("[alternatively] dealing # [slashing] damage to ~ ac # [also] frees <victim> [without harming it] [ending effect] [and destroying ~]", "destroyed ac $2 hp $1"),
        ("[[this] effect [also] ends if ~ is destroyed .] ~ is object with ac # [and] # hp", "destroyed ac $1 hp $2"),
        ("[each] ~ [~] has ac # [and] # hp", "destroyed ac $1 hp $2"),
        ("[each] ~ [~] has # hp and ac #", "destroyed ac $2 hp $1"),
        ("effect [also] ends if ~ is destroyed . ~ has ac # # hp", "destroyed ac $1 hp $2"),
        ("[each] ~ can be attacked ac # (hp #|# hp)", "destroyed ac $1 hp $2"),
    ];
    let tie = script.scope.tie.clone().unwrap_or(Tie::Last);
    if cursor.eat("<wakes>") {
        cursor.eat("and end its unconsciousness but not ~");
        script.effect(|effect| effect.imposes(Condition::Unconscious))?.span.waking.push(Ending::Action);
        return Some(());
    }
    let said = *cursor;
    let until = cursor.translate(WAYS).or_else(|| {
        cursor.eat("(unless|alternatively)");
        Some(vec![remedy(cursor)?])
    })?;
    if matches!(until[..], [Ending::Destroyed(..)]) {
        cursor.eat(WEAK);
    }
    let said = &said.0[..said.0.len() - cursor.0.len()];
    let is_named = |effect: &Effect| said.iter().any(|word| Tie::Epithet(word.to_string()).holds(effect));
    let named = script.effect(is_named).is_some();
    let host = script.effect(|effect| if named { is_named(effect) } else { tie.holds(effect) })?;
    host.span.add(Span { until, ..Span::default() });
    Some(())
}

/// "The blindness lasts for 1 minute", "it wakes if it takes damage", "(escape DC 13)".
pub(super) fn duration(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const CONCENTRATION: &str = "([or] until (@'s concentration (ends|is broken)|@ (loses concentration|stops concentrating))|[otherwise] [this] effect lasts (as long as|while) @ (maintains concentration|concentrates)) [on it] [as (if|though) [it were] concentrating on spell]";
    if let Some(dc) = cursor.read("escape dc #") {
        let binds = |it: &Effect| it.imposes(Condition::Grappled) || it.imposes(Condition::Restrained);
        let grapple = script.effect(binds).filter(|grapple| grapple.span.is_unsaid())?;
        grapple.span = Span::until(Ending::Escape(dc));
        return Some(());
    }
    let sleep = Tie::Modifier(Modifier::Suffers(Condition::Unconscious));
    if let Some(waking) = cursor
        .attempt(|cursor| cursor.translate(WAKINGS).filter(|_| cursor.eat("it wakes [up] [and effect ends]")))
    {
        return script.host(&sleep).map(|sleep| sleep.span.waking.extend(waking));
    }
    if cursor.eat(CONCENTRATION) {
        script.feature.concentration = true;
        return script.host(&Tie::Last).map(|last| last.span.outlasts = true);
    }
    if cursor.eat("if <harmed> [this] effect ends [early] [(on|for) it]") {
        return script.host(&Tie::Last).map(|last| last.span.add(Span::until(Ending::Damaged)));
    }
    let tie = if cursor.eat("[<victim>] (wakes|awakens) [up]") {
        sleep
    } else {
        cursor.eat("[otherwise] [this|these|both]");
        let tie =
            if cursor.eat("(effect*|condition*|ongoing damage)") { Tie::Last } else { epithet(cursor)? };
        cursor
            .expect("[condition|effect] [also] (last*|remains|persists|end* [early] [(for|on) <victim>])")?;
        tie
    };
    if script.needs_a_hold() && cursor.eat("until [this] grapple ends") {
        return script.host(&tie).map(|host| host.span.while_held = true);
    }
    script.host(&tie)?.span.add(span(cursor)?);
    Some(())
}

/// "Each time it hits the wounded target, the wound's damage increases by the same again."
pub(super) fn wound(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let more: Formula =
        cursor.read("each time @ hits ... with this attack damage dealt by ~ increases by {dice}")?;
    let wound = script.effect(|_| true)?;
    let [Step::Deed(Deed::Damage(dice, _))] = wound.recurring.first()?.steps[..] else { return None };
    wound.stacks = dice == more;
    wound.stacks.then_some(())
}

pub(super) const KEEPS_ITS_VICTIM: &str = "It does not give up one victim for another.";

/// "It can have only one creature charmed at a time."
pub(super) fn capacity(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const SUPPLANTS: &str =
        ". if (@|it) ~~ (another|third|new|second) ~~ [charm] effect ~~ ends [immediately]";
    if let Some(most) = cursor
        .read("(@|it) can [only] (engulf|envelop|smother) [only|up to|no more than] # <victims> <at-once>")
    {
        return script
            .effect(|it| !it.is_hold() && !it.epithets.is_empty())
            .map(|host| host.limit = Some(most));
    }
    let most = cursor.read("(@|it) can [only] have [only|up to|no more than] # (<victims>|{kind})")?;
    let is_said = cursor.eat("<at-once>");
    let tie =
        if cursor.eat("under its control") { Tie::Modifier(Modifier::Dominated) } else { epithet(cursor)? };
    (is_said || cursor.eat("[by it] <at-once>")).then_some(())?;
    let is_coined = matches!(tie, Tie::Epithet(_)) && !script.knows(&tie);
    let tie = if is_coined && has_one_effect(script) { Tie::Last } else { tie };
    // Grapples and swallows have rules of their own.
    let host = script.host(&tie).filter(|host| !host.is_hold())?;
    host.limit = Some(most);
    if cursor.eat(SUPPLANTS) {
        host.rulings.push(KEEPS_ITS_VICTIM);
    }
    Some(())
}

/// "This effect is cumulative."
pub(super) fn mounting(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    cursor.expect(
        "([this] (effect|penalty|reduction) is|[these] (effects|penalties|reductions) are) cumulative",
    )?;
    let is_a_penalty = |modifier: &Modifier| modifier.to_string().starts_with('-');
    let last = script.effect(|_| true).filter(|it| it.recurring.is_empty() && it.during.is_empty())?;
    last.stacks =
        !last.modifiers.is_empty() && last.modifiers.iter().chain(&last.dependents).all(is_a_penalty);
    last.stacks.then_some(())
}
