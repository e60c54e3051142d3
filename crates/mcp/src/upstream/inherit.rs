//! Gives a stdio server what it would have had if the gate's client had started it.

use std::env;

use super::Connection;

impl Connection {
    /// With all of this process's variables but the gate's own. The server's `env` wins.
    pub fn with_own_environment(mut self) -> Self {
        if let Self::Stdio { env: own, .. } = &mut self {
            let inherited = env::vars_os()
                .filter_map(|(name, value)| {
                    Some((name.into_string().ok()?, value.into_string().ok()?))
                })
                .filter(|(name, _)| !name.starts_with("ASKFIRST_"));
            own.splice(..0, inherited);
        }
        self
    }

    /// In this process's folder, unless the client chose no project: some start their servers in `/` or the home.
    pub fn in_working_folder(mut self) -> Self {
        if let (Self::Stdio { cwd, .. }, Ok(here)) = (&mut self, env::current_dir()) {
            let is_above = cwd.as_ref().is_some_and(|cwd| cwd.starts_with(&here));
            if !is_above || here.join(".git").exists() {
                *cwd = Some(here);
            }
        }
        self
    }
}
