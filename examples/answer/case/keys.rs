//! A JSON object whose keys are removed as they are read, so that any left over was not understood.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

#[derive(Clone, Default, Deserialize)]
#[serde(transparent)]
pub struct Keys(pub Map<String, Value>);

impl Keys {
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        serde_json::from_value(self.0.remove(key).unwrap_or_default()).with_context(|| format!("`{key}`"))
    }

    pub fn need<T: DeserializeOwned>(&mut self, key: &str) -> Result<T> {
        self.take(key)?.with_context(|| format!("the key `{key}` is missing"))
    }

    /// The value, or else false, 0 or an empty list.
    pub fn or_default<T: DeserializeOwned + Default>(&mut self, key: &str) -> Result<T> {
        Ok(self.take(key)?.unwrap_or_default())
    }

    pub fn finish(self, owner: &str) -> Result<()> {
        match self.0.keys().next() {
            Some(key) => bail!("`{owner}` takes no key `{key}`"),
            None => Ok(()),
        }
    }
}
