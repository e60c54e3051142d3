//! What is known at one point of a line, and the steps found so far.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::marks::{self, OPEN};
use super::{LONGEST_TEXT, Risk, Start, Step};
use crate::shell::syntax::{self, Statement};

/// Scripts, functions and wrappers within each other.
const MOST_DEPTH: usize = 20;
/// The work that one line may take, in bytes parsed, expanded or copied.
const FUEL: usize = 6 * LONGEST_TEXT;
const LONGEST_SOURCE: usize = 400;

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
    /// The folders that they filled from another machine.
    pub clones: Vec<String>,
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
    /// After `set -e`, nothing follows a `cd` that fails.
    pub exits_on_error: bool,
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
            clones: Vec::new(),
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
            is_on_other_machine: self.frame.site == Site::OtherMachine,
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

    /// Its standard input, which is unknown unless the line supplies it.
    pub fn input(&self) -> String {
        self.frame
            .input
            .as_deref()
            .map_or(OPEN.into(), str::to_owned)
    }
}
