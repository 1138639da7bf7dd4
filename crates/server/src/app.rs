//! What every request shares.

use std::sync::Arc;

use highlander_bestiary::Catalogue;
use highlander_metrics::Metrics;
use highlander_sim::combat::{Cast, Combat, Roster};
use highlander_statblock::Edition;
use prometheus::{IntGauge, Opts, Registry};
use utoipa_axum::router::OpenApiRouter;

use crate::drill_switch::DrillSwitch;
use crate::telemetry::{Traces, Traffic};
use crate::workers::{QUEUE, Workers};
use crate::{Error, Settings};

/// A handler's way to the [`App`]: `State(app): Shared`.
pub(crate) type Shared = axum::extract::State<Arc<App>>;

/// Routes together with their OpenAPI description.
pub(crate) type Routes = OpenApiRouter<Arc<App>>;

#[derive(Debug)]
pub(crate) struct App {
    pub(crate) settings: Settings,
    pub(crate) drill: DrillSwitch,
    pub(crate) workers: Workers,
    /// For the simulations that turn out to be long.
    pub(crate) slow_workers: Workers,
    /// For the combats that turn out to be costly, and for compressing. Every connection can wait for one.
    pub(crate) stagehands: Workers,
    /// Apart from the workers, so that a scrape never waits for a simulation.
    pub(crate) scrapers: Workers,
    pub(crate) registry: Registry,
    pub(crate) metrics: Metrics,
    pub(crate) traffic: Traffic,
    pub(crate) traces: Option<Traces>,
    /// In the order of [`Edition::ALL`].
    rosters: Vec<Arc<Roster>>,
}

impl App {
    /// Every file is read here, so that no request reads one.
    pub(crate) fn new(settings: Settings) -> Result<Self, Error> {
        let rosters =
            Edition::ALL.iter().map(|&edition| load(edition, &settings)).collect::<Result<Vec<_>, _>>()?;
        let mut trial = Combat::new(settings.edition, 0, Cast::ANY);
        trial.ground = settings.ground;
        trial.check(&rosters[settings.edition as usize])?;
        let (registry, metrics) = (Registry::new(), Metrics::new(settings.edition));
        registry.register(Box::new(metrics.clone()))?;
        registry.register(Box::new(build_info(&rosters[settings.edition as usize])?))?;
        #[cfg(target_os = "linux")]
        registry.register(Box::new(crate::telemetry::Process::new()))?;
        Ok(Self {
            drill: DrillSwitch::new(settings.drill),
            workers: Workers::for_each_core(QUEUE),
            slow_workers: Workers::for_each_core(QUEUE),
            stagehands: Workers::for_each_core(settings.max_connections),
            scrapers: Workers::one()?,
            traffic: Traffic::new(&registry)?,
            traces: settings.otlp_endpoint.as_deref().map(Traces::new).transpose()?.flatten(),
            settings,
            registry,
            metrics,
            rosters,
        })
    }

    /// The roster of the edition that a request names, or else of the server's own.
    pub(crate) fn roster(&self, edition: Option<Edition>) -> &Arc<Roster> {
        &self.rosters[edition.unwrap_or(self.settings.edition) as usize]
    }

    /// The same for the catalogue.
    pub(crate) fn catalogue(&self, edition: Option<Edition>) -> &Catalogue {
        self.roster(edition).catalogue()
    }
}

/// A user's file must be good under the server's own edition. It can lean on a trait that the other lacks.
fn load(edition: Edition, settings: &Settings) -> Result<Arc<Roster>, Error> {
    let mut catalogue = Catalogue::new(edition);
    for path in &settings.bestiary {
        match catalogue.add_path(path) {
            Ok(_) => {}
            Err(cause) if edition == settings.edition => return Err(cause.into()),
            Err(cause) => tracing::warn!(%cause, "{} is left out of the {edition} edition", path.display()),
        }
    }
    Ok(Roster::new(catalogue)?.into())
}

fn build_info(roster: &Roster) -> prometheus::Result<IntGauge> {
    let help = "Always 1. Instances with the same rules and bestiary can replay each other's fights.";
    let about = Opts::new("highlander_build_info", help)
        .const_label("version", env!("CARGO_PKG_VERSION"))
        .const_label("rules", highlander_engine::RULES_VERSION.to_string())
        .const_label("edition", roster.catalogue().edition().word())
        .const_label("bestiary", format!("{:016x}", roster.fingerprint()));
    IntGauge::with_opts(about).inspect(|gauge| gauge.set(1))
}
