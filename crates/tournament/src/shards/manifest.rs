//! The manifest: all that a node needs to fight a shard, with no other file.

use std::collections::BTreeMap;
use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry, Found, Member};
use highlander_engine::RULES_VERSION;
use highlander_sim::grounds::Atlas;
use highlander_sim::{Ground, Scenario};
use highlander_statblock::{Edition, StatBlock};
use serde::{Deserialize, Serialize};

use super::job::{Job, Work};
use crate::{Error, LeftOut, Terms, Tournament, invalid};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    /// The release that wrote it.
    release: String,
    pub(super) rules_version: u8,
    edition: Edition,
    /// The fingerprint of the built-in bestiary.
    bestiary: String,
    pub(super) seed: u64,
    runs: u64,
    pub(super) shards: u32,
    task: Task,
    /// The user's monsters, written out. Those that do not fight may be summoned.
    own_monsters: Vec<StatBlock>,
    /// The ranks and parties of the characters among them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    roster: Vec<Member>,
    /// The built-in creatures that fight, written out for a build whose own have changed.
    monsters: Vec<serde_json::Value>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Task {
    Tournament {
        terms: Terms,
        /// A built-in map's name, or a map file. Without one it is the pit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ground: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        distance: Option<u32>,
        entered: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        left_out: Vec<LeftOut>,
    },
    Sweep(Box<Scenario>),
}

impl Task {
    fn ground(&self) -> (&str, Option<u32>) {
        let (ground, distance) = match self {
            Self::Tournament { ground, distance, .. } => (ground, distance),
            Self::Sweep(scenario) => (&scenario.ground, &scenario.distance),
        };
        (ground.as_deref().unwrap_or(Ground::PIT), *distance)
    }
}

impl Manifest {
    pub(super) fn new(job: &Job, shards: u32) -> Result<Self, Error> {
        let edition = job.catalogue.edition();
        let built_in = Catalogue::new(edition);
        let is_built_in =
            |entry: &Arc<Entry>| built_in.find(entry.slug()).is_ok_and(|it| Arc::ptr_eq(&it, entry));
        let own = job.catalogue.monsters()?.into_iter().filter(|entry| !is_built_in(entry));
        let fighting: BTreeMap<_, _> =
            job.creatures().into_iter().filter(|it| is_built_in(it)).map(|it| (it.slug(), it)).collect();
        let monsters = fighting.values().map(|entry| serde_json::to_value(entry.checked().written_out()));
        Ok(Self {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            rules_version: RULES_VERSION,
            edition,
            bestiary: fingerprint(&built_in),
            seed: job.seed(),
            runs: job.runs(),
            shards,
            task: match &job.work {
                Work::Tournament(Tournament { terms, monsters, ground, left_out, .. }) => Task::Tournament {
                    terms: *terms,
                    ground: ground.map().map(|_| ground.written_out()),
                    distance: ground.distance(),
                    left_out: left_out.clone(),
                    entered: monsters.iter().map(|it| it.slug().to_owned()).collect(),
                },
                Work::Sweep(sweep) => Task::Sweep(Box::new(sweep.scenario.clone())),
            },
            own_monsters: own.map(|entry| entry.checked().written_out()).collect(),
            roster: job.catalogue.roster().to_vec(),
            monsters: monsters.collect::<Result<_, _>>().or_else(|error| invalid(error.to_string()))?,
        })
    }

    /// Why this build would not fight it as its writer did, if it would not.
    pub(super) fn estrangement(&self) -> Option<String> {
        let Self { release, rules_version, bestiary, .. } = self;
        let ours = fingerprint(&Catalogue::new(self.edition));
        (*rules_version != RULES_VERSION || *bestiary != ours).then(|| {
            format!(
                "planned by release {release} with rules {rules_version} and bestiary {bestiary}, and this build \
                 has rules {RULES_VERSION} and bestiary {ours}"
            )
        })
    }

    /// The job that the text of this manifest describes.
    pub(super) fn into_job(self) -> Result<Job, Error> {
        let mut catalogue = Catalogue::new(self.edition);
        let recorded = if self.estrangement().is_some() { self.monsters } else { Vec::new() };
        let recorded: Vec<StatBlock> =
            serde_json::from_value(recorded.into()).or_else(|error| invalid(error.to_string()))?;
        catalogue
            .add(Found::restored(recorded.into_iter().chain(self.own_monsters).collect(), &self.roster))?;
        match self.task {
            Task::Tournament { terms, ground, distance, entered, left_out } => {
                let monsters = entered.iter().map(|slug| catalogue.find(slug)).collect::<Result<_, _>>()?;
                let ground =
                    Atlas::default().ground(ground.as_deref().unwrap_or(Ground::PIT), &[], distance)?;
                // Who fits was settled when it was planned, and the shards count on that.
                let tournament = Tournament::new(monsters, terms, self.seed, self.runs)?;
                Ok(Job::tournament(Tournament { ground, left_out, ..tournament }, &catalogue))
            }
            Task::Sweep(scenario) => {
                // Only what is written down counts: a scenario in memory can also name files.
                let written = serde_json::to_string(&scenario).and_then(|text| serde_json::from_str(&text));
                let mut scenario: Scenario = written.or_else(|error| invalid(error.to_string()))?;
                (scenario.seed, scenario.runs) = (Some(self.seed), Some(self.runs));
                Job::sweep(&scenario, &catalogue)
            }
        }
    }

    /// What it has that `wanted` has not, in words. The number of shards counts only if it was asked for.
    pub(super) fn difference(&self, wanted: &Self, minds_shards: bool) -> Option<String> {
        let asked = |it: &Self| serde_json::to_string(&(it.edition, &it.task, &it.own_monsters)).ok();
        match () {
            () if self.task.ground() != wanted.task.ground() => Some("another ground or distance".to_owned()),
            () if asked(self) != asked(wanted) => Some("other monsters or terms".to_owned()),
            () if self.runs != wanted.runs => Some(format!("{} runs", self.runs)),
            () if self.seed != wanted.seed => Some(format!("seed {}", self.seed)),
            () if minds_shards && self.shards != wanted.shards => Some(format!("{} shards", self.shards)),
            () => None,
        }
    }
}

fn fingerprint(catalogue: &Catalogue) -> String {
    format!("{:016x}", catalogue.fingerprint())
}

#[cfg(test)]
mod tests {
    use highlander_sim::Effort;

    use super::super::plan::{MANIFEST, SHARDS, Shard};
    use super::super::{Merged, Plan, sealed};
    use super::*;

    #[test]
    fn a_build_with_other_rules_or_monsters_merges_a_plan_and_fights_none_of_it() {
        let mut scenario = Scenario::between(["party-3", "wraith, mage"]);
        (scenario.seed, scenario.runs) = (Some(1), Some(20));
        let job = Job::sweep(&scenario, &Catalogue::default()).unwrap();
        let (manifest, effort) = (Manifest::new(&job, 1).unwrap(), Effort::default());
        let home = tempfile::tempdir().unwrap();
        let native = Plan::create(home.path(), &job, Some(1)).unwrap();
        native.run(0, &effort).unwrap();
        let shard = || native.read_shard(&native.path_of(0)).unwrap().ok().unwrap();
        let figures = |merged| serde_json::to_value::<Merged>(merged).unwrap()["sides"].take();
        for other in [
            Manifest { rules_version: RULES_VERSION + 1, ..manifest.clone() },
            Manifest { bestiary: "0".to_owned(), ..manifest.clone() },
        ] {
            let folder = tempfile::tempdir().unwrap();
            sealed::write(&folder.path().join(MANIFEST), &other).unwrap();
            let plan = Plan::open(folder.path()).unwrap();
            assert!(plan.run(0, &effort).unwrap_err().to_string().contains("use that build"));

            std::fs::create_dir(folder.path().join(SHARDS)).unwrap();
            sealed::write(&plan.path_of(0), &Shard { plan: plan.hash.clone(), ..shard() }).unwrap();
            let merged = plan.merge().unwrap();
            assert!(serde_json::to_string(&merged).unwrap().contains("planned by release"));
            assert_eq!(figures(merged), figures(native.merge().unwrap()));
        }
    }
}
