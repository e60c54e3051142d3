//! Whether a coding agent will put each of its calls to this gate.

use askfirst_hooks::{Handler, Host};

use super::{Gap, Part, Scene};

pub fn check(scene: &Scene, host: Host) -> Part {
    let file = host.files(scene.home).hooks;
    let handlers = match host.installed(scene.home) {
        Ok(handlers) => handlers,
        Err(error) => return super::unread(&(file, error)),
    };
    let (before, after) = host.events();
    let mut gaps = before
        .iter()
        .map(|event| event_gap(scene, host, event, &handlers));
    let mut part = Part::new(&file, gaps.find_map(|gap| gap));
    let is_missing = |event: &&&str| !handlers.iter().any(|it| it.event == **event);
    if let (true, Some(event)) = (part.covered, after.iter().find(is_missing)) {
        part.gap = Some(Gap::new(
            format!("it judges every call, but is not told of {event}"),
            scene.run("setup"),
        ));
    }
    part
}

/// One handler that works is enough.
fn event_gap(scene: &Scene, host: Host, event: &str, handlers: &[Handler]) -> Option<Gap> {
    let mut gap = Gap::new(
        format!("no hook is installed for {event}"),
        scene.run("setup"),
    );
    for handler in handlers.iter().filter(|it| it.event == event) {
        gap = handler_gap(scene, host, handler)?;
    }
    Some(gap)
}

fn handler_gap(scene: &Scene, host: Host, handler: &Handler) -> Option<Gap> {
    let program = handler.words.iter().find(|word| !word.contains('='));
    if let Some(gap) = program.and_then(|program| Gap::of_program(program)) {
        return Some(gap);
    }
    if !scene.gate.runs_this_policy(&handler.words, None) {
        return Some(Gap::of_other_policy(handler.flag("--config"), scene));
    }
    if let Some(matcher) = &handler.matcher {
        return Some(Gap::new(
            format!("it sees only the tools that match {matcher:?}"),
            "make its `matcher` \"*\"",
        ));
    }
    let obstacle = host.obstacle(scene.home, scene.gate.folder, handler)?;
    Some(Gap::new(obstacle.why, obstacle.fix))
}
