//! Refuses the query parameters that a route does not describe, so that none is ever ignored.

use std::collections::HashMap;

use axum::http::Method;
use serde_json::Value;

use super::Problem;

/// The names of each operation's query parameters, by path template and method.
#[derive(Debug, Default)]
pub(crate) struct Parameters(HashMap<String, Vec<(Method, Vec<String>)>>);

impl Parameters {
    /// Reads them from an OpenAPI description.
    pub(crate) fn described_in(description: &Value) -> Self {
        let operation = |(method, operation): (&String, &Value)| {
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            let in_query = parameters.filter(|parameter| parameter["in"] == "query");
            let names = in_query.filter_map(|parameter| Some(parameter["name"].as_str()?.to_owned()));
            Some((method.to_uppercase().parse().ok()?, names.collect()))
        };
        let paths = members(&description["paths"]);
        Self(
            paths.map(|(path, item)| (path.clone(), members(item).filter_map(operation).collect())).collect(),
        )
    }

    /// A route that is not described, such as the page, takes any query.
    pub(super) fn check(&self, method: &Method, path: &str, query: &str) -> Result<(), Problem> {
        let method = if method == Method::HEAD { &Method::GET } else { method };
        let mut operations = self.0.get(path).into_iter().flatten();
        let Some((_, known)) = operations.find(|(described, _)| described == method) else { return Ok(()) };
        let mut names = form_urlencoded::parse(query.as_bytes()).map(|(name, _)| name);
        let Some(unknown) = names.find(|name| !known.iter().any(|known| known == name)) else {
            return Ok(());
        };
        let takes = if known.is_empty() { "none".to_owned() } else { format!("`{}`", known.join("`, `")) };
        Err(Problem::malformed(format!("unknown parameter `{unknown}`; {path} takes {takes}")))
    }
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}
