//! The distances in a stat block's features, compared with the features as they work on a map.

use highlander_bestiary::Entry;
use highlander_statblock::{Deed, Feature, Name, Section, Step, Support, Target};

use super::features::{Figures, collect, printed_features};
use super::text::{Printed, pattern, squeeze};

/// Each printed distance must be in the feature of that name, in the same role, and so must a choice of victims.
/// Also gives the number of distances compared.
pub(super) fn faults(monster: &Entry, printed: &Printed) -> (Vec<String>, usize) {
    let checked = monster.checked().on_a_map();
    let (mut faults, mut compared) = (Vec::new(), 0);
    for (heading, text) in printed_features(printed) {
        let name = Name::new(&heading);
        let is_run = checked.coverage().iter().any(|it| it.name == name && it.support == Support::Modelled);
        if !is_run {
            continue;
        }
        let own = checked.features().iter().filter(|(_, feature)| feature.name == name);
        let text = squeeze(&text);
        let text = text.split("legendaryactions").next().unwrap();
        let written: Figures = own.clone().flat_map(|(_, feature)| written_distances(feature)).collect();
        let has_feet = |feet: &str| written.iter().any(|it| it.rsplit(' ').next() == Some(feet));
        for distance in printed_distances(text) {
            compared += 1;
            if !distance.strip_prefix("feet ").map_or(written.contains(&distance), has_feet) {
                faults.push(format!("{heading} lacks {distance}"));
            }
        }

        let own: Vec<_> = own.filter(|(_, feature)| feature.spell.is_none()).collect();
        if own.iter().any(|(section, feature)| needs_a_distance(*section, feature)) {
            faults.push(format!("{heading} has no distance"));
        }
        let is_area = |it: &String| pattern!("^(cone|cube|line|radius) ").is_match(it);
        if !own.is_empty() && written.iter().any(is_area) {
            let is_selective = own.iter().any(|(_, feature)| feature.tags.contains(&Name::new("selective")));
            if is_selective != chooses_its_victims(text) {
                faults.push(format!("{heading} is {}selective", if is_selective { "" } else { "not " }));
            }
        }
    }
    (faults, compared)
}

fn chooses_its_victims(text: &str) -> bool {
    pattern!(
        "creatureof[a-z']+choice(?:in|that|within)|(?:each|any)enemy|hostileto|canforce|targetsoneormore"
    )
    .is_match(text)
}

/// Whether it is chosen and aimed at another creature, with nothing to say how near that one must be.
fn needs_a_distance(section: Section, feature: &Feature) -> bool {
    let is_chosen = feature.is_active() && feature.when.is_none() && section != Section::Part;
    let is_aimed = !matches!(feature.target, Some(Target::Area(..)))
        && feature.target.is_none_or(|target| target.to_string() != "self");
    let only_calls = feature.attack.is_none()
        && feature.save.is_none()
        && feature.steps.iter().all(|step| {
            matches!(step, Step::Deed(Deed::Use(_) | Deed::Advance(_) | Deed::Move(_) | Deed::Slip(_)))
        });
    let holds = |fact: &_| {
        pattern!("^target is (grappled|held|swallowed) by self$").is_match(&ToString::to_string(fact))
    };
    let has_one = feature.reach.or(feature.range).is_some() || feature.attack.is_some_and(|it| it.is_melee());
    is_chosen && is_aimed && !only_calls && !has_one && !feature.requires.iter().any(holds)
}

/// Each as a role and its feet. The role is `feet` where the wording does not give one.
fn printed_distances(text: &str) -> Figures {
    // What no file says: where the swallowed come out, what it costs to let go, how near a helper stands,
    // heights, the dim light beyond the bright, the length of a jump and the bore of a tunnel.
    let unsaid = pattern!(
        r"space(?:ofitschoice)?within\d+feet|\d+feetof(?:its|her)?movement|creaturewithin5feetof[a-z]+?(?:takes|cantake|candetach|canpull)|\d+-foot-(?:tall|high)|additional\d+feet|every10feet|jump(?:s|is)?upto\d+feet|\d+-foot(?:runningstart|-diameter)"
    );
    let mut text = unsaid.replace_all(text, "|").into_owned();
    let mut distances = Figures::new();
    for (pattern, forms) in [
        (pattern!(r"reach(\d+)(?:ft|feet)"), &["reach $1"][..]),
        (pattern!(r"ranged?(\d+)(?:ft\.)?/(\d+)f"), &["range $1", "long range $2"]),
        (pattern!(r"ranged?(\d+)f"), &["range $1"]),
        (pattern!(r"(\d+)(?:-foot-|feet)wide"), &["width $1"]),
        (pattern!(r"(\d+)-foot-?(cone|line|radius)"), &["$2 $1"]),
        (pattern!(r"(\d+)-foot-long|line[a-z]*thatis(\d+)feetlong"), &["line $1$2"]),
        (pattern!(r"(push|pull|teleport)[a-z,]*?(?:upto|ed|target)(\d+)feet"), &["$1 $2"]),
        (pattern!(r"(?:atleast(\d+)|(\d+)\+)feetstraight"), &["charges $1$2"]),
        (pattern!(r"(\d+)-?(?:feet|foot|ft\.)"), &["feet $1"]),
    ] {
        distances.extend(forms.iter().flat_map(|form| collect(&text, &[(pattern, form)])));
        text = pattern.replace_all(&text, "|").into_owned();
    }
    distances
}

fn written_distances(feature: &Feature) -> Figures {
    let mut table = toml::Table::try_from(feature).unwrap();
    table.retain(|key, _| !["ruling", "on_a_map"].contains(&key));
    let patterns = [
        (pattern!(r"(\d+) ft (cone|cube|line|radius|wall)"), "$2 $1"),
        (pattern!(r"(push|pull|teleport|charges) (\d+) ft"), "$1 $2"),
        (pattern!(r"sheds (\d+) ft"), "radius $1"),
        (pattern!(r"(\d+) ft"), "feet $1"),
        (pattern!(r"an ally is near"), "feet 5"),
    ];
    let mut distances = collect(&table.to_string(), &patterns);
    let is_melee = feature.attack.is_some_and(|attack| attack.is_melee());
    let is_line = distances.iter().any(|it| it.starts_with("line"));
    let keys = [
        ("reach", feature.reach.or(is_melee.then_some(5))),
        ("range", feature.range),
        ("long range", feature.long_range),
        ("width", feature.width.or(is_line.then_some(5))),
    ];
    distances.extend(keys.into_iter().filter_map(|(key, feet)| Some(format!("{key} {}", feet?))));
    distances
}
