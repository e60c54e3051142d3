//! Which folders of a project need no copy.

use askfirst_effects::shell::reach::Machine;

use super::map::Map;
use crate::Policy;

impl Policy {
    /// Says of a path in this project whether it is output that git ignores and a tool makes again.
    pub fn output_of<'a>(
        &'a self,
        project: &str,
        machine: &'a dyn Machine,
    ) -> impl Fn(&str) -> bool + use<'a> {
        let map = Map::new(&self.0.zones, machine, Some(project));
        move |path| map.is_output(path)
    }
}
