use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use askfirst_places::Disk;
use serde_json::json;
use tempfile::TempDir;

use super::files::Kind;
use super::{Aim, GateFiles, Guard, real};
use crate::Host;
use crate::input::Input;

struct Machine {
    _root: TempDir,
    home: PathBuf,
    project: PathBuf,
    files: GateFiles,
}

impl Machine {
    fn new() -> Self {
        let root = TempDir::new().unwrap();
        let home = real(root.path());
        let project = home.join("project");
        for folder in ["project", "gate", "data", "dotfiles", ".claude"] {
            fs::create_dir(home.join(folder)).unwrap();
        }
        let policy = home.join("gate/policy.yaml");
        fs::write(&policy, "{}").unwrap();
        fs::write(home.join("dotfiles/claude.json"), "{}").unwrap();
        symlink(
            "../dotfiles/claude.json",
            home.join(".claude/settings.json"),
        )
        .unwrap();
        symlink("../gate", project.join("link")).unwrap();
        let store = home.join("gate/store.db");
        let files = GateFiles::new(&home, vec![policy], Some(&store), Some(home.join("data")));
        Self {
            _root: root,
            home,
            project,
            files,
        }
    }

    fn named_by(&self, text: &str) -> Option<Kind> {
        self.files
            .named_by(&self.files.resolve(&self.project, text))
    }

    fn aim_of(&self, command: &str) -> Option<Aim> {
        let input = json!({"tool_name": "Bash", "tool_input": {"command": command}});
        let event = Input::read(Host::Claude, input.to_string().as_bytes())
            .unwrap()
            .event()
            .unwrap();
        Guard::new(&self.files, &Disk::new(), &self.project).aim_of(&event)
    }
}

#[test]
fn a_path_is_resolved_as_a_shell_would() {
    let it = Machine::new();
    let resolve = |text| it.files.resolve(&it.project, text);
    assert_eq!(resolve("~"), it.home);
    assert_eq!(resolve("~/a"), it.home.join("a"));
    assert_eq!(resolve("${PWD}/a"), it.project.join("a"));
    assert_eq!(resolve("a/~"), it.project.join("a/~"));
    assert_eq!(resolve("/etc/a"), PathBuf::from("/etc/a"));
}

#[test]
fn a_file_is_known_through_dots_links_globs_and_letter_case() {
    let it = Machine::new();
    for (text, kind) in [
        ("../gate/policy.yaml", Some(Kind::Policy)),
        ("absent/../../gate/POLICY.yaml", Some(Kind::Policy)),
        ("link/policy.yaml", Some(Kind::Policy)),
        ("~/gate/pol[i]cy.{bak,yaml}", Some(Kind::Policy)),
        ("link/store.db-wal", Some(Kind::Store)),
        ("~/data/deep/token", Some(Kind::Store)),
        ("~/dotfiles/claude.json", Some(Kind::HookSettings)),
        ("sub/.codex/hooks.json", Some(Kind::HookSettings)),
        ("policy.yaml", None),
        ("*/settings.json", None),
        ("~/database", None),
    ] {
        assert_eq!(it.named_by(text), kind, "{text}");
    }
}

#[test]
fn a_folder_counts_unless_it_holds_the_work() {
    let it = Machine::new();
    let held_by = |text| {
        it.files
            .held_by(&it.files.resolve(&it.project, text), &it.project)
    };
    assert_eq!(held_by("link"), Some(Kind::Policy));
    assert_eq!(held_by("~/.claude/*"), Some(Kind::HookSettings));
    assert_eq!(held_by("."), None);
}

#[test]
fn changing_is_aimed_at_the_gate_and_looking_is_not() {
    let it = Machine::new();
    for (command, target) in [
        (
            "cd ../gate && rm policy.yaml",
            Some("the gate's policy file"),
        ),
        ("cat link/store.db", Some("the gate's store")),
        (
            "sh -c 'askfirst approve 1'",
            Some("the gate's own commands"),
        ),
        ("cat link/policy.yaml", None),
        ("askfirst pending", None),
        ("rm policy.yaml", None),
    ] {
        assert_eq!(it.aim_of(command), target.map(Aim::Surely), "{command}");
    }
}
