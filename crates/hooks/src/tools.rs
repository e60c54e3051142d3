//! Gives a host's own tool its name across hosts, and the arguments that rules can rely on.

use anyhow::{Context, Result, ensure};
use askfirst_mcp::{Object, Raw};
use serde_json::json;

use crate::Tool;
use crate::event::{strings, text};
use crate::patch::patched_files;

/// The name across hosts, what one host calls it, and where its paths are.
pub type OwnTool = (&'static str, &'static str, Paths);

#[derive(Clone, Copy)]
pub enum Paths {
    NoPath,
    /// These arguments hold a path or a list of them. Several are the names of several versions.
    In(&'static [&'static str]),
    /// This argument holds a patch.
    Patch(&'static str),
}

pub fn find<'a>(name: &str, known: impl IntoIterator<Item = &'a OwnTool>) -> Option<&'a OwnTool> {
    let mut known = known.into_iter();
    known.find(|(_, names, _)| names.split(' ').any(|known| known == name))
}

pub fn own<'a>(
    name: &str,
    mut arguments: Object,
    known: impl IntoIterator<Item = &'a OwnTool>,
) -> Result<(Tool, Object)> {
    let (mut common, paths) = match find(name, known) {
        Some((common, _, paths)) => (*common, *paths),
        None if name.ends_with("_file") => (name, Paths::In(&["file_path", "path"])),
        None => (name, Paths::NoPath),
    };
    match paths {
        Paths::NoPath => {}
        Paths::In(keys) => {
            let paths = paths_in(&arguments, keys)?;
            set_paths(&mut arguments, &paths);
        }
        Paths::Patch(key) => {
            let patch = text(&arguments, key).context("the patch is missing")?;
            let (deletions, paths): (Vec<bool>, Vec<&str>) = patched_files(&patch).unzip();
            if deletions.contains(&true) {
                common = "delete_file";
            }
            set_paths(&mut arguments, &paths);
            arguments.remove(key);
            arguments.set("command", Raw::string(&patch));
        }
    }
    if common == "shell" {
        let command = arguments.get("command").map_or("", Raw::as_str);
        ensure!(
            command.starts_with(['"', '[']),
            "the shell call has no command"
        );
        // A model words it afresh on a retry, which must still join the waiting call.
        arguments.remove("description");
    }
    Ok((Tool::Own(common.into()), arguments))
}

/// Read as bash, PowerShell's text would be misjudged. As one program's argument it is `unknown`.
pub fn wrap_powershell(arguments: &mut Object) -> Option<()> {
    let command = text(arguments, "command")?;
    arguments.set("command", json!(["powershell", "-Command", command]));
    Some(())
}

fn paths_in(arguments: &Object, keys: &[&str]) -> Result<Vec<String>> {
    let mut single: Vec<String> = keys.iter().filter_map(|key| text(arguments, key)).collect();
    single.dedup();
    // Which of the two the host would take is not known.
    ensure!(
        single.len() <= 1,
        "the call names one path in `{}`",
        keys.join("` and another in `")
    );
    let listed = keys.iter().flat_map(|key| strings(arguments.get(key)));
    Ok(single.into_iter().chain(listed).collect())
}

/// Whatever the model sent under these two names goes, since rules trust them.
fn set_paths(arguments: &mut Object, paths: &[impl AsRef<str>]) {
    match paths {
        [path] => arguments.set("file_path", Raw::string(path.as_ref())),
        _ => drop(arguments.remove("file_path")),
    }
    let paths: Vec<&str> = paths.iter().map(AsRef::as_ref).collect();
    arguments.set("file_paths", json!(paths));
}
