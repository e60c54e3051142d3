use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::time::SystemTime;

use tempfile::TempDir;

use crate::prune::KEPT_FOR;
use crate::{About, Error, History, Step};

struct Machine {
    history: History,
    project: PathBuf,
    _folder: TempDir,
}

impl Machine {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap();
        fs::create_dir_all(root.join("project/src")).unwrap();
        fs::write(root.join("project/src/a"), "saved").unwrap();
        Self {
            history: History {
                folder: root.join("undo"),
            },
            project: root.join("project"),
            _folder: folder,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.project.join(name)
    }

    fn save(&self, name: &str) -> Step {
        let saved = self
            .history
            .save(&[self.path(name)], About::default(), |_| false);
        self.history.step(&saved.unwrap().unwrap().keep()).unwrap()
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn ids(&self) -> Vec<String> {
        self.history.steps().unwrap().map(|step| step.id).collect()
    }
}

#[test]
fn a_name_that_is_not_unicode_comes_back() {
    let it = Machine::new();
    let odd = it.path("src").join(OsStr::from_bytes(b"caf\xe9"));
    fs::write(&odd, "odd").unwrap();
    let step = it.save("src");
    fs::remove_dir_all(it.path("src")).unwrap();
    it.history.restore(&step).unwrap();
    assert_eq!(fs::read(odd).unwrap(), b"odd");
}

#[test]
fn a_link_in_the_place_of_a_folder_leads_no_file_astray() {
    let it = Machine::new();
    let (file, folder) = (it.save("src/a"), it.save("src"));
    fs::rename(it.path("src"), it.path("other")).unwrap();
    fs::write(it.path("other/a"), "other").unwrap();
    symlink("other", it.path("src")).unwrap();

    assert!(matches!(
        it.history.restore(&file),
        Err(Error::NotAFolder(_))
    ));
    let replaced = it.history.restore(&folder).unwrap().replaced.unwrap();
    assert_eq!([it.text("src/a"), it.text("other/a")], ["saved", "other"]);

    let restored = it
        .history
        .restore(&it.history.step(&replaced).unwrap())
        .unwrap();
    assert_eq!(restored.moved_aside, [it.path("src.before-undo")]);
    assert_eq!(
        [it.text("src/a"), it.text("src.before-undo/a")],
        ["other", "saved"]
    );
}

#[test]
fn a_damaged_copy_restores_nothing() {
    let it = Machine::new();
    let step = it.save("src/a");
    fs::write(it.history.folder.join(&step.id).join("0"), "cut").unwrap();
    fs::write(it.path("src/a"), "newer").unwrap();
    assert!(matches!(it.history.restore(&step), Err(Error::Damaged(_))));
    assert_eq!(it.text("src/a"), "newer");
}

#[test]
fn a_step_that_is_not_kept_is_gone() {
    let it = Machine::new();
    drop(
        it.history
            .save(&[it.path("src")], About::default(), |_| false)
            .unwrap(),
    );
    assert!(it.ids().is_empty());
    assert!(matches!(
        it.history.step("../project"),
        Err(Error::NoStep(_))
    ));
}

#[test]
fn steps_are_pruned_by_size_and_by_age_from_the_oldest() {
    let it = Machine::new();
    let [_, older, newest] = [(); 3].map(|()| it.save("src/a").id);
    it.history.prune(10_000);
    assert_eq!(it.ids(), [newest.clone(), older.clone()]);

    let folder = File::open(it.history.folder.join(older)).unwrap();
    folder
        .set_modified(SystemTime::now() - 2 * KEPT_FOR)
        .unwrap();
    it.history.prune(10_000);
    assert_eq!(it.ids(), [newest]);
}
