//! The files as they will be when a command runs: the machine's, and what the line has done to them.

use super::marks;
use super::path::{self, join};
use super::walker::{Frame, Site, Walker, Written};
use super::{Access, Contents, FileKind, Form, PathUse, Step};

/// What a look at the file system costs, in fuel.
const LOOK: usize = 60;

impl Walker<'_> {
    /// Notes what the present command does to `path`.
    pub fn touch(&mut self, path: &str, access: Access) {
        if path.is_empty() || is_stream(path) || !self.spend(LOOK + self.folder.len() / 4) {
            return;
        }
        let absolute = self.absolute(path);
        let used = match self.frame.site {
            Site::Here => PathUse::of(&absolute, access),
            Site::Container if path::tidy(&absolute).starts_with("/tmp/") => return,
            _ => PathUse {
                path: marks::shown(&absolute),
                form: Form::Remote,
                access,
            },
        };
        let Frame { source, names, .. } = &self.frame;
        match self.steps.last_mut() {
            Some(step)
                if step.source == **source && step.names == **names && step.risk.is_none() =>
            {
                step.paths.push(used);
            }
            _ => self.steps.push(Step {
                paths: vec![used],
                ..self.step()
            }),
        }
    }

    /// Follows the links that the line itself has made.
    pub fn absolute(&self, path: &str) -> String {
        let mut absolute = join(&self.folder, path);
        for (link, target) in self.links.iter().rev() {
            let rest = absolute.strip_prefix(link.as_str());
            if let Some(rest) = rest.filter(|rest| rest.is_empty() || rest.starts_with('/')) {
                absolute = format!("{target}{rest}");
            }
        }
        absolute
    }

    /// The absolute path without `..`, by which files that the line writes are remembered.
    pub fn tidied(&self, path: &str) -> String {
        path::tidy(&self.absolute(path))
    }

    /// The absolute path, if it is known and on this machine.
    pub fn local(&self, path: &str) -> Option<String> {
        let absolute = self.absolute(path);
        (self.frame.site == Site::Here && marks::is_known(&absolute)).then_some(absolute)
    }

    pub fn kind(&mut self, path: &str) -> Option<FileKind> {
        let path = self.local(path)?;
        if self.made_folders.contains(&path::tidy(&path)) {
            return Some(FileKind::Folder);
        }
        self.spend(LOOK).then(|| self.start.machine.kind(&path))?
    }

    /// What a file will hold when the present command runs.
    pub fn contents(&mut self, path: &str) -> Contents {
        let absolute = self.tidied(path);
        if self
            .clones
            .iter()
            .any(|folder| absolute.starts_with(folder))
        {
            return Contents::Text(marks::DOWNLOADED.into());
        }
        let path = match self.written.get(&absolute) {
            Some(Written::Text(text)) => return Contents::Text(text.to_string()),
            Some(Written::CopyOf(source)) => source,
            None => path,
        };
        let Some(path) = self.local(path).filter(|_| self.spend(0)) else {
            return Contents::None;
        };
        let contents = self.start.machine.text(&path);
        let Contents::Text(text) = contents else {
            self.spend(LOOK);
            return contents;
        };
        self.spend(LOOK + text.len() / 2);
        Contents::Text(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }

    /// The nearest file with one of these names, in this folder or above it, and its text.
    pub fn nearest(&mut self, names: &[&str]) -> Option<(String, Contents)> {
        let start = path::tidy(&self.local(".")?);
        let paths = path::ancestors(&start)
            .flat_map(|folder| names.iter().map(move |name| join(folder, name)));
        paths
            .map(|path| (path.clone(), self.contents(&path)))
            .find(|(_, contents)| *contents != Contents::None)
    }

    /// The paths that fit `value`, or `None` where they cannot be listed.
    pub fn matches(&mut self, value: &str) -> Option<Vec<String>> {
        let used = PathUse::of(&self.absolute(value), Access::List);
        if used.form != Form::Glob || self.frame.site != Site::Here || !self.spend(20 * LOOK) {
            return None;
        }
        self.start.machine.matches(&used.path)
    }
}

fn is_stream(path: &str) -> bool {
    let devices = [
        "null", "stdin", "stdout", "stderr", "tty", "zero", "random", "urandom",
    ];
    let device = path
        .strip_prefix("/dev/")
        .filter(|rest| !rest.contains(".."));
    path == "-" || device.is_some_and(|name| devices.contains(&name) || name.starts_with("fd/"))
}
