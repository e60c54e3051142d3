//! What is known at one point of a line, and the steps found so far.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::marks::{self, OPEN};
use super::path::{self, join};
use super::{Access, Contents, FileKind, Form, LONGEST_TEXT, PathUse, Risk, Start, Step};
use crate::shell::syntax::{self, Statement};

/// Scripts, functions and wrappers within each other.
const MOST_DEPTH: usize = 20;
/// The work that one line may take, in bytes parsed, expanded or copied.
const FUEL: usize = 6 * LONGEST_TEXT;
const LONGEST_SOURCE: usize = 400;
/// What a look at the file system costs, in fuel.
const LOOK: usize = 60;

pub(super) struct Walker<'a> {
    pub start: Start<'a>,
    pub shell: Shell,
    pub frame: Frame,
    /// The folder of the command that is being judged.
    pub folder: String,
    /// What each substitution of the text printed.
    pub outputs: HashMap<usize, String>,
    /// What earlier commands of the line put in files.
    pub written: HashMap<String, Written>,
    /// The links that they made, each with its target.
    pub links: Vec<(String, String)>,
    pub made_folders: HashSet<String>,
    /// The text of each `trap`, which is followed when its shell ends.
    pub traps: Vec<(String, Frame)>,
    /// The package scripts that are being followed, each by its file and name.
    pub running: Vec<(String, String)>,
    /// The variables that the present function has made its own.
    pub locals: Vec<String>,
    pub steps: Vec<Step>,
    fuel: usize,
}

/// What a subshell copies.
#[derive(Clone, Default)]
pub(super) struct Shell {
    /// Each folder that it may be in.
    pub folders: Vec<String>,
    /// The folders that it stays in if the last `cd` failed.
    pub if_cd_failed: Vec<String>,
    pub folder_stack: Vec<String>,
    /// Shared until one is set. An array has several items, and `@` holds the arguments.
    pub variables: Rc<HashMap<String, Rc<[String]>>>,
    pub functions: Rc<HashMap<String, Rc<Statement>>>,
    /// It has met `exit`, so a branch ends here.
    pub has_left: bool,
}

/// What a command takes over from those that started it.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub source: Rc<str>,
    pub within: Option<Rc<str>>,
    pub names: Rc<[String]>,
    pub input: Option<Rc<str>>,
    /// Its output goes to a variable, and so is not printed.
    pub is_captured: bool,
    pub site: Site,
    depth: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Site {
    #[default]
    Here,
    Container,
    OtherMachine,
}

#[derive(Clone)]
pub(super) enum Written {
    Text(Rc<str>),
    CopyOf(String),
}

impl<'a> Walker<'a> {
    pub fn new(start: Start<'a>) -> Self {
        Self {
            start,
            shell: Shell {
                folders: vec![start.folder.into()],
                ..Shell::default()
            },
            frame: Frame::default(),
            folder: start.folder.into(),
            outputs: HashMap::new(),
            written: HashMap::new(),
            links: Vec::new(),
            made_folders: HashSet::new(),
            traps: Vec::new(),
            running: Vec::new(),
            locals: Vec::new(),
            steps: Vec::new(),
            fuel: FUEL,
        }
    }

    pub fn finish(mut self) -> Vec<Step> {
        self.spring_traps(0);
        if self.fuel == 0 {
            self.frame = Frame::default();
            self.flag(Risk::Unknown, "it is too long to follow to its end");
        }
        self.steps
    }

    /// Returns whether there is any left.
    pub fn spend(&mut self, fuel: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(fuel);
        self.fuel > 0
    }

    /// Follows shell text in the present shell, and returns what it prints.
    pub fn text(&mut self, text: &str) -> String {
        let is_affordable = text.len() <= LONGEST_TEXT && self.spend(2 * text.len());
        let Some(tree) = is_affordable
            .then(|| syntax::parse_tree(text).ok())
            .flatten()
        else {
            self.set_source(text);
            self.flag(
                Risk::Unknown,
                "the text does not parse as shell, or is too long",
            );
            self.note_code(text);
            return marks::open();
        };
        let outer = std::mem::take(&mut self.outputs);
        let output = self.nested(|walker| walker.statement(&tree));
        self.outputs = outer;
        output
    }

    /// Does `work` one level down. What it changes in the frame ends with it.
    pub fn nested(&mut self, work: impl FnOnce(&mut Self) -> String) -> String {
        if self.frame.depth >= MOST_DEPTH {
            self.flag(Risk::Unknown, "it nests too deep to follow");
            return marks::open();
        }
        let outer = (self.frame.clone(), self.folder.clone());
        self.frame.depth += 1;
        let output = work(self);
        (self.frame, self.folder) = outer;
        output
    }

    /// Does `work` in a process of its own, which starts in the command's folder.
    pub fn child(&mut self, work: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.shell.clone();
        self.enter(self.folder.clone());
        let output = self.nested(work);
        self.shell = outer;
        output
    }

    pub fn enter(&mut self, folder: String) {
        self.shell.folders = vec![folder.clone()];
        self.shell.if_cd_failed.clear();
        self.folder = folder;
    }

    pub fn set_source(&mut self, source: &str) {
        self.frame.source = marks::cut(source, LONGEST_SOURCE).into();
    }

    pub fn step(&self) -> Step {
        Step {
            source: self.frame.source.to_string(),
            within: self.frame.within.as_deref().map(str::to_owned),
            names: self.frame.names.to_vec(),
            ..Step::default()
        }
    }

    /// Adds a step that is only a risk.
    pub fn flag(&mut self, risk: Risk, why: impl Into<String>) {
        let mut step = self.step();
        if matches!(risk, Risk::Forced | Risk::Privileged) {
            step.names.clear();
        }
        step.risk = Some((risk, why.into()));
        self.spend(LONGEST_SOURCE);
        self.steps.push(step);
    }

    /// As [`Walker::flag`], saying that `subject` is of that kind.
    pub fn blame(&mut self, risk: Risk, subject: &str) {
        self.flag(
            risk,
            format!("`{}` {}", marks::cut(subject, 60), risk.does()),
        );
    }

    pub fn note_code(&mut self, code: &str) {
        if self.spend(code.len()) {
            self.steps.push(Step {
                code: Some(marks::shown(code)),
                ..self.step()
            });
        }
    }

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
        let path = match self.written.get(&path::tidy(&self.absolute(path))) {
            Some(Written::Text(text)) => return Contents::Text(text.to_string()),
            Some(Written::CopyOf(source)) => source,
            None => path,
        };
        let Some(path) = self.local(path).filter(|_| self.fuel > 0) else {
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

    /// Its standard input, which is unknown unless the line supplies it.
    pub fn input(&self) -> String {
        self.frame
            .input
            .as_deref()
            .map_or(OPEN.into(), str::to_owned)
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
