//! Puts each path that a call names in its place, and says what the table of places makes of it.

use askfirst_effects::shell::reach::{Access, FileKind, Form, PathUse, Risk};

use super::map::{Map, is_within};
use super::{PathFact, Zone};

pub(super) struct Resolved {
    pub fact: PathFact,
    pub concern: Option<(Risk, String)>,
}

pub(super) fn resolve(map: &Map, used: &PathUse) -> Vec<Resolved> {
    let PathUse { path, form, access } = used;
    match form {
        Form::Exact => {
            let mut resolved = exact(map, path, *access);
            let fact = &mut resolved.fact;
            // A file that is named in a folder of output may be made by hand, or tracked all the same.
            fact.is_saved |= access.replaces()
                && fact.place == Zone::Project
                && map.machine.kind(&fact.path) == Some(FileKind::File);
            vec![resolved]
        }
        Form::Glob => glob(map, path, *access),
        Form::Below => vec![below(map, path, *access)],
        Form::Unknown | Form::Remote => {
            let zone = map.special(path).unwrap_or(Zone::Elsewhere);
            let mut resolved = placed(
                path.strip_prefix("/~")
                    .map_or(path.clone(), |rest| format!("~{rest}")),
                zone,
                *access,
            );
            if let Some((Risk::Elsewhere, why)) = &mut resolved.concern {
                let is_remote = *form == Form::Remote;
                let place = if is_remote {
                    "is on another machine or in a container"
                } else {
                    "is known only at run time"
                };
                *why = format!("it {} {}, which {place}", verb(*access), resolved.fact.path);
            }
            vec![resolved]
        }
    }
}

fn exact(map: &Map, path: &str, access: Access) -> Resolved {
    let machine = map.machine;
    let target = machine.real(path);
    // Removing a link leaves its target alone.
    let own = match path.rsplit_once('/') {
        Some((folder, name)) if !matches!(name, "" | "..") => format!(
            "{}/{name}",
            machine.real(&format!("{folder}/")).trim_end_matches('/')
        ),
        _ => target.clone(),
    };
    let is_link = own != target;
    let real = if matches!(access, Access::Remove | Access::Move) {
        own.clone()
    } else {
        target
    };
    let exists = is_link || machine.kind(&real).is_some();
    let by_spelling = || {
        (path != real).then(|| {
            map.special(&own)
                .or_else(|| map.special(path).filter(|_| !path.contains("/..")))
        })?
    };
    let zone = map
        .special(&real)
        .or_else(by_spelling)
        .unwrap_or_else(|| map.area(&real));
    let access = if access == Access::Overwrite && !exists {
        Access::Create
    } else {
        access
    };

    let mut resolved = placed(real, zone, access);
    let path = &resolved.fact.path;
    if access.replaces() && map.is_whole(path) {
        resolved.concern = Some(whole(path, access));
    } else if access.replaces() && zone == Zone::Project {
        resolved.fact.is_saved = exists && !map.is_output(path);
    } else if let Some(secret) = (access == Access::Search && zone != Zone::Secret)
        .then(|| map.secret_below(path))
        .flatten()
    {
        resolved.concern = Some((
            Risk::Secret,
            format!("it reads all of {path}, which holds the secret {secret}"),
        ));
    }
    resolved
}

/// Some files below `folder`, which cannot be listed.
fn below(map: &Map, folder: &str, access: Access) -> Resolved {
    let folder = map.machine.real(folder);
    if !access.replaces() {
        return exact(
            map,
            &folder,
            if access == Access::Read {
                Access::Search
            } else {
                access
            },
        );
    }
    let zone = map.special(&folder).unwrap_or_else(|| map.area(&folder));
    let mut resolved = placed(folder.clone(), zone, access);
    let has_files = map.machine.kind(&folder).is_some();
    if zone == Zone::Project && has_files && !map.is_output(&folder) {
        let why = format!(
            "it {} files below {folder} that are known only at run time, so they cannot be saved first",
            verb(access)
        );
        resolved.concern = Some((Risk::Unsaved, why));
    } else if zone == Zone::Scratch && map.holds_a_root(&folder) {
        resolved.concern = Some(whole(&folder, access));
    }
    resolved
}

fn glob(map: &Map, glob: &str, access: Access) -> Vec<Resolved> {
    let parts: Vec<&str> = glob.trim_end_matches('/').split('/').collect();
    let fixed = parts
        .iter()
        .position(|part| is_wild(part))
        .unwrap_or(parts.len());
    let (head, tail) = parts.split_at(fixed);
    let folder = map.machine.real(&(head.join("/").replace('\\', "") + "/"));
    let shown = format!(
        "{}/{}",
        folder.trim_end_matches('/'),
        tail.join("/").replace('\\', "")
    );
    if tail.contains(&"..") {
        return vec![placed(shown, Zone::Elsewhere, access)];
    }
    // The pattern is judged as well as what it matches now, since the line may make such files first.
    let zone = map
        .special(&shown)
        .or_else(|| map.special(shown.trim_end_matches('*')))
        .unwrap_or_else(|| map.area(&shown));
    let mut pattern = placed(shown, zone, access);
    let takes_all = tail
        .iter()
        .all(|part| ["*", "**", ".*", ".[!.]*", ".??*"].contains(part));
    if access.replaces() && takes_all && map.is_whole(&folder) {
        pattern.concern = Some(whole(&folder, access));
    }
    let is_new_name = zone == Zone::Scratch && glob.contains("?*");
    if pattern.concern.is_some() || is_new_name || matches!(access, Access::List | Access::Create) {
        return vec![pattern];
    }
    if tail.contains(&"**") && !access.changes() {
        return vec![pattern, exact(map, &folder, Access::Search)];
    }
    if takes_all && tail.contains(&"**") {
        return vec![exact(map, &format!("{folder}/"), access)];
    }
    let Some(paths) = map.machine.matches(glob) else {
        return vec![below(map, &folder, access)];
    };
    let mut resolved = Vec::new();
    let mut taken: Option<&str> = None;
    for path in &paths {
        if !taken.is_some_and(|folder| is_within(path, folder)) {
            // With a closing slash, a link to a folder is followed.
            let slash = if glob.ends_with('/') { "/" } else { "" };
            resolved.push(exact(map, &format!("{path}{slash}"), access));
            taken = Some(path);
        }
    }
    if resolved.is_empty() {
        vec![pattern]
    } else {
        resolved
    }
}

fn is_wild(part: &str) -> bool {
    let mut is_escaped = false;
    part.chars().any(|c| {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        is_escaped = c == '\\' && !was_escaped;
        !was_escaped && matches!(c, '*' | '?' | '[')
    })
}

/// The table of places.
fn placed(path: String, zone: Zone, access: Access) -> Resolved {
    let risk = match zone {
        Zone::Secret if access != Access::List => Some((Risk::Secret, "is a secret")),
        Zone::Startup if access.changes() => Some((Risk::Startup, "runs later by itself")),
        Zone::Elsewhere if access.changes() => Some((Risk::Elsewhere, "is outside the project")),
        Zone::Elsewhere if access == Access::Named => {
            Some((Risk::Reaches, "is outside the project"))
        }
        Zone::Startup if access == Access::Named && !path.ends_with("/.git") => {
            Some((Risk::Reaches, "runs later by itself"))
        }
        _ => None,
    };
    Resolved {
        concern: risk.map(|(risk, is)| (risk, format!("it {} {path}, which {is}", verb(access)))),
        fact: PathFact {
            path,
            place: zone,
            access: access.into(),
            is_saved: false,
        },
    }
}

fn whole(path: &str, access: Access) -> (Risk, String) {
    (Risk::Whole, format!("it {} all of {path}", verb(access)))
}

fn verb(access: Access) -> &'static str {
    match access {
        Access::List | Access::Read | Access::Search => "reads",
        Access::Handed => "is given",
        Access::Named => "names",
        Access::Create => "creates",
        Access::Append => "appends to",
        Access::Overwrite => "overwrites",
        Access::Move => "moves",
        Access::Remove => "removes",
    }
}
