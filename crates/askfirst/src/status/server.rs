//! Whether a client reaches one of its servers through this gate.

use askfirst_hooks::{Client, Entry, Scope, flag, words_of};

use super::{Gap, Part, Scene};
use crate::setup::{is_disabled, is_gate, why_not_wrapped};

/// `None` for a server that is turned off.
pub fn check(scene: &Scene, client: Client, entry: &Entry, is_hooked: bool) -> Option<Part> {
    if is_disabled(&entry.value) {
        return None;
    }
    let gap = if is_gate(&entry.value) {
        gate_gap(scene, entry)
    } else if scene.gate.is_entry(&entry.value) {
        None
    } else {
        let mut gap = outside(scene, client, entry);
        if is_hooked {
            gap.why
                .push_str(". The hook still sees its calls, without the server's hints");
        }
        Some(gap)
    };
    Some(Part {
        name: Some(entry.name.clone()),
        ..Part::new(&entry.file, gap)
    })
}

fn gate_gap(scene: &Scene, entry: &Entry) -> Option<Gap> {
    let words = words_of(&entry.value);
    if let Some(gap) = Gap::of_program(words.first()?) {
        return Some(gap);
    }
    // `askfirst mcp -- COMMAND` is a whole gate, with no policy file.
    if words.iter().any(|word| word == "--") {
        return None;
    }
    if !scene
        .gate
        .runs_this_policy(&words, entry.value.get("env").and_then(|it| it.as_object()))
    {
        return Some(Gap::of_other_policy(flag(&words, "--config"), scene));
    }
    let server = flag(&words, "--server")?;
    (!scene.gate.policy.servers().contains_key(server)).then(|| {
        let why = format!("the policy has no server {server:?}, so it cannot start");
        Gap::new(
            why,
            "add it under `servers`, or run `askfirst setup --undo`",
        )
    })
}

fn outside(scene: &Scene, client: Client, entry: &Entry) -> Gap {
    if entry.scope == Scope::Plugin {
        let fix = format!(
            "copy its entry to your own servers, turn off the plugin's, and {}",
            scene.run("setup")
        );
        return Gap::new("a plugin brings it, and it is outside the gate", fix);
    }
    match why_not_wrapped(client, entry, scene.home) {
        Some((why, fix)) => Gap::new(format!("it is outside the gate: {why}"), fix),
        None => {
            let place = match entry.scope {
                Scope::Project => " in that project",
                _ => "",
            };
            Gap::new(
                "it is outside the gate",
                format!("{}{place}", scene.run("setup")),
            )
        }
    }
}
