//! The places of one machine and one project.

use askfirst_effects::shell::reach::{FileKind, Machine};

use super::zones::{Parts, PathPattern, built_in};
use super::{Zone, Zones};

pub(super) struct Map<'a> {
    pub machine: &'a dyn Machine,
    zones: &'a Zones,
    /// As it is written, and with links followed.
    homes: [String; 2],
    /// The work tree of the conversation, then its other worktrees.
    projects: Vec<String>,
    temp: Option<String>,
}

/// The nearest root above a path.
struct Root {
    depth: usize,
    zone: Zone,
    /// Removing it is more than removing some files.
    is_whole: bool,
}

impl<'a> Map<'a> {
    pub fn new(zones: &'a Zones, machine: &'a dyn Machine, start: Option<&str>) -> Self {
        let home = machine.real(machine.home());
        let holds_home = |folder: &str| is_within(&home, folder);
        let temp = machine
            .variable("TMPDIR")
            .filter(|folder| folder.starts_with('/'));
        let mut map = Self {
            temp: temp
                .map(|folder| machine.real(&folder))
                .filter(|folder| !holds_home(folder)),
            homes: [machine.home().into(), home.clone()],
            projects: Vec::new(),
            machine,
            zones,
        };
        if let Some(start) = start
            .filter(|start| start.starts_with('/'))
            .map(|start| machine.real(start))
        {
            let may_be_project =
                |folder: &String| !holds_home(folder) && !map.is_whole_root(folder);
            let mut trees = machine.work_trees(&start);
            if !trees.first().is_some_and(may_be_project) {
                trees = vec![start];
            }
            trees.retain(may_be_project);
            map.projects = trees;
        }
        map
    }

    pub fn project(&self) -> Option<&str> {
        self.projects.first().map(String::as_str)
    }

    pub fn depth_in_project(&self, folder: &str) -> Option<usize> {
        let folder = self.machine.real(folder);
        let root = self.project().filter(|root| is_within(&folder, root))?;
        Some(depth(&folder) - depth(root))
    }

    pub fn is_own(&self, path: &str) -> bool {
        matches!(
            self.area(&self.machine.real(path)),
            Zone::Project | Zone::Scratch
        )
    }

    fn with_parts<T>(&self, path: &str, look: impl FnOnce(&Parts) -> T) -> T {
        let home = self
            .homes
            .iter()
            .map(String::as_str)
            .chain(["/~"])
            .find(|home| is_within(path, home));
        let lower = path.to_lowercase();
        look(&Parts {
            all: lower.split('/').filter(|part| !part.is_empty()).collect(),
            home: home.map(depth),
        })
    }

    /// `secret` or `startup`, which a path is wherever it lies.
    pub fn special(&self, path: &str) -> Option<Zone> {
        self.with_parts(path, |parts| {
            let fits = |pattern: &PathPattern| pattern.depth_in(parts).is_some();
            let names = |pattern: &PathPattern| pattern.depth_in(parts) == Some(parts.all.len());
            let is_secret_file = || {
                built_in("secret-file").any(names)
                    && !built_in("not-secret").any(names)
                    && self.machine.kind(path) != Some(FileKind::Folder)
            };
            // A project may itself lie below a folder such as `.git`.
            let project = self
                .projects
                .iter()
                .filter(|root| is_within(path, root))
                .map(|root| depth(root))
                .max();
            let is_inside = |pattern: &PathPattern| pattern.depth_in(parts) > project;
            if built_in("secret").any(fits)
                || self.zones.of(Zone::Secret).any(fits)
                || is_secret_file()
            {
                Some(Zone::Secret)
            } else {
                (built_in("startup").any(is_inside) || self.zones.of(Zone::Startup).any(fits))
                    .then_some(Zone::Startup)
            }
        })
    }

    /// `project`, `scratch` or `elsewhere`, by the nearest root.
    pub fn area(&self, path: &str) -> Zone {
        self.root(path).map_or(Zone::Elsewhere, |root| root.zone)
    }

    /// Of roots that are as near, the last wins.
    fn root(&self, path: &str) -> Option<Root> {
        self.with_parts(path, |parts| {
            let mut roots = Vec::new();
            let mut add = |depth: Option<usize>, zone, is_whole| {
                roots.extend(depth.map(|depth| Root {
                    depth,
                    zone,
                    is_whole,
                }))
            };
            let folder = |folder: &String| is_within(path, folder).then(|| depth(folder));
            built_in("scratch")
                .for_each(|pattern| add(pattern.depth_in(parts), Zone::Scratch, false));
            built_in("temp").for_each(|pattern| add(pattern.depth_in(parts), Zone::Scratch, true));
            self.temp
                .iter()
                .for_each(|temp| add(folder(temp), Zone::Scratch, true));
            add(parts.home, Zone::Elsewhere, false);
            for zone in [Zone::Scratch, Zone::Project, Zone::Elsewhere] {
                self.projects
                    .iter()
                    .filter(|_| zone == Zone::Project)
                    .for_each(|root| add(folder(root), zone, true));
                self.zones
                    .of(zone)
                    .for_each(|pattern| add(pattern.depth_in(parts), zone, zone == Zone::Project));
            }
            roots.into_iter().max_by_key(|root| root.depth)
        })
    }

    fn is_whole_root(&self, path: &str) -> bool {
        self.root(path).is_some_and(|root| {
            root.is_whole && root.depth == depth(path) && root.zone == Zone::Scratch
        })
    }

    /// Whether it is a project or a temp folder, or holds one or the home.
    pub fn is_whole(&self, path: &str) -> bool {
        self.holds_a_root(path)
            || self
                .root(path)
                .is_some_and(|root| root.is_whole && root.depth == depth(path))
    }

    /// Whether a project or the home lies below it.
    pub fn holds_a_root(&self, folder: &str) -> bool {
        let projects = self.projects.iter().filter(|root| *root != folder);
        projects
            .chain(&self.homes)
            .any(|root| is_within(root, folder))
    }

    /// A secret that lies below `folder`, among those with a fixed path.
    pub fn secret_below(&self, folder: &str) -> Option<String> {
        let [_, home] = &self.homes;
        let literal = |pattern: &PathPattern| pattern.literal(home);
        let own = self.zones.of(Zone::Secret).filter_map(literal);
        let paths = built_in("secret").filter_map(literal).chain(own);
        let mut paths = paths.filter(|path| is_within(path, folder));
        paths.find(|path| {
            (folder == home && path.ends_with("/.ssh")) || self.machine.kind(path).is_some()
        })
    }

    /// Whether it lies in output that git ignores and a tool makes again.
    pub fn is_output(&self, path: &str) -> bool {
        let Some(root) = self
            .projects
            .iter()
            .filter(|root| is_within(path, root))
            .max_by_key(|root| root.len())
        else {
            return false;
        };
        let found = self.with_parts(path, |parts| {
            built_in("output")
                .filter_map(|pattern| pattern.depth_in(parts))
                .filter(|found| *found > depth(root))
                .min()
        });
        found.is_some_and(|found| {
            let output: Vec<&str> = path.split('/').take(found + 1).collect();
            self.machine.is_ignored(root, &output.join("/"))
        })
    }
}

pub(super) fn is_within(path: &str, folder: &str) -> bool {
    let rest = path.strip_prefix(folder.trim_end_matches('/'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn depth(path: &str) -> usize {
    path.split('/').filter(|part| !part.is_empty()).count()
}
