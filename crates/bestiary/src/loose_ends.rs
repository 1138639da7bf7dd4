//! Names that a stat block uses and nothing else does. They are most often slips of the pen.

use std::collections::HashSet;
use std::sync::LazyLock;

use highlander_data::files_in;
use highlander_statblock::*;

use crate::embedded::character_folders;

/// The tags that the engine itself reads.
const ENGINE_TAGS: [&str; 9] = [
    "magical",
    "silvered",
    "adamantine",
    "nonlethal",
    "unerring",
    "ongoing",
    "no components",
    "selective",
    "ignores cover",
];

/// Every text in the shipped files, as a slug between hyphens, so that a name can be looked for in it.
static SHIPPED: LazyLock<String> = LazyLock::new(|| {
    let folders =
        Edition::ALL.iter().flat_map(|edition| ["library", "monsters"].map(|it| format!("{edition}/{it}")));
    let folders: Vec<_> = folders.chain(["library".to_owned()]).chain(character_folders()).collect();
    let lines = folders
        .iter()
        .flat_map(|folder| files_in(folder))
        .flat_map(|file| file.text.lines())
        .filter(|line| line.contains(['"', '[']));
    lines.collect::<HashSet<_>>().into_iter().map(|line| format!("-{}-\n", slug(line))).collect()
});

/// A warning for each tag that nothing reads, and for each effect that is asked about and never made.
/// The attacks of a character that `is_built` have tags for any rule that might come.
pub(crate) fn loose_ends(checked: &Checked, is_built: bool) -> Vec<String> {
    let mut names = Names::default();
    names.gather(checked);
    let Names { tags, read, made, asked } = names;
    let is_shipped = |name: &Name| SHIPPED.contains(&format!("-{}-", slug(name.as_str())));
    let unread = tags.into_iter().filter(|(_, tag)| {
        !is_built
            && !read.contains(tag)
            && !ENGINE_TAGS.iter().any(|it| Name::new(it) == **tag)
            && !is_shipped(tag)
    });
    let unread = unread.map(|(feature, tag)| {
        let near = nearest(tag.as_str(), ENGINE_TAGS).join("` or `");
        format!("in `{feature}`: no rule reads the tag `{tag}`; did you mean `{near}`?")
    });
    let unmade = asked.into_iter().filter(|(_, name)| {
        !made.contains(name) && Condition::read(name.as_str()).is_err() && !is_shipped(name)
    });
    let unmade =
        unmade.map(|(feature, name)| format!("in `{feature}`: no feature makes an effect called `{name}`"));
    let mut seen = HashSet::new();
    unread.chain(unmade).filter(|warning| seen.insert(warning.clone())).collect()
}

/// `tags` and `asked` come with the name of their feature.
#[derive(Default)]
struct Names<'c> {
    tags: Vec<(&'c Name, &'c Name)>,
    read: HashSet<&'c Name>,
    made: HashSet<&'c Name>,
    asked: Vec<(&'c Name, &'c Name)>,
}

impl<'c> Names<'c> {
    fn gather(&mut self, checked: &'c Checked) {
        checked.minions().iter().for_each(|minion| self.gather(minion));
        for (_, feature) in checked.features().iter().chain(checked.on_a_map().features()) {
            let mut asked: Vec<&Name> = Vec::new();
            let mut guards = vec![&feature.requires, &feature.unless];
            self.made.insert(&feature.name);
            self.tags.extend(feature.tags.iter().map(|tag| (&feature.name, tag)));
            for slot in feature.multiattack.iter().flat_map(|routine| &routine.0) {
                asked.extend(if let Slot::Per(_, name) = slot { Some(name) } else { None });
            }
            feature.visit_steps(&mut |step| match step {
                Step::Deed(Deed::End(name) | Deed::Remove(_, name)) => asked.push(name),
                Step::Deed(_) => {}
                Step::Block(block) => {
                    self.made.extend(&block.name);
                    asked.extend(&block.per);
                    guards.extend([&block.requires, &block.unless, &block.during]);
                    guards.extend(block.on.iter().flat_map(|carried| [&carried.requires, &carried.unless]));
                }
            });
            for fact in guards.into_iter().flatten().flat_map(|any| &any.0) {
                self.note(fact, &mut asked);
            }
            self.asked.extend(asked.into_iter().map(|name| (&feature.name, name)));
        }
    }

    fn note(&mut self, fact: &'c Fact, asked: &mut Vec<&'c Name>) {
        match fact {
            Fact::Has(_, _, name) => asked.push(name),
            Fact::Is(_, states) | Fact::IsNot(_, states) => {
                asked.extend(states.0.iter().filter_map(|state| match state {
                    State::Under(name) | State::UnderFrom(name, _) => Some(name),
                    _ => None,
                }));
            }
            Fact::ItIs(qualities) | Fact::ItIsNot(qualities) | Fact::HasAttackedWith(qualities) => {
                let tags =
                    qualities.0.iter().map(|it| if let Quality::Tagged(tag) = it { Some(tag) } else { None });
                self.read.extend(tags.flatten());
            }
            _ => {}
        }
    }
}
