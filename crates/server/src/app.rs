//! What every request shares.

use std::sync::Arc;

use highlander_bestiary::Catalogue;
use highlander_statblock::Edition;

use crate::workers::Workers;
use crate::{Error, Settings};

/// A handler's way to the [`App`]: `State(app): Shared`.
pub(crate) type Shared = axum::extract::State<Arc<App>>;

#[derive(Debug)]
pub(crate) struct App {
    pub(crate) settings: Settings,
    pub(crate) workers: Workers,
    /// In the order of [`Edition::ALL`].
    catalogues: Vec<Catalogue>,
}

impl App {
    /// Every file is read here, so that no request reads one.
    pub(crate) fn new(settings: Settings) -> Result<Self, Error> {
        let load = |&edition| {
            let mut catalogue = Catalogue::new(edition);
            for path in &settings.bestiary {
                catalogue.add_path(path)?;
            }
            Ok(catalogue)
        };
        let catalogues = Edition::ALL.iter().map(load).collect::<Result<_, Error>>()?;
        Ok(Self { settings, workers: Workers::default(), catalogues })
    }

    /// The catalogue of the edition that a request names, or else of the server's own.
    pub(crate) fn catalogue(&self, edition: Option<Edition>) -> &Catalogue {
        &self.catalogues[edition.unwrap_or(self.settings.edition) as usize]
    }
}
