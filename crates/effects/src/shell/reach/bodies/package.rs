//! The scripts of `package.json`, `composer.json` and `deno.json`.

use serde_json::Value;

use crate::fits;
use crate::shell::reach::command::Call;
use crate::shell::reach::marks::{self, STAR};
use crate::shell::reach::options::Argument;
use crate::shell::reach::path::{self, file_name};
use crate::shell::reach::walker::Walker;
use crate::shell::reach::{Access, Contents, Risk, table};

/// The project's own scripts that an install runs.
const ON_INSTALL: [&str; 5] = [
    "preinstall",
    "install",
    "postinstall",
    "prepare",
    "post-install-cmd",
];
const WORKSPACE_FLAGS: &str = "-w|--workspace|--filter|-F";

struct Manifest {
    path: String,
    json: Value,
}

impl Manifest {
    fn scripts(&self) -> impl Iterator<Item = (&String, &Value)> {
        let scripts = self.json.get("scripts").or(self.json.get("tasks"));
        scripts.and_then(Value::as_object).into_iter().flatten()
    }

    fn script(&self, name: &str) -> Option<String> {
        let (_, script) = self.scripts().find(|(key, _)| *key == name)?;
        let lines = script
            .as_array()
            .map_or(std::slice::from_ref(script), Vec::as_slice);
        let lines = lines
            .iter()
            .filter_map(|line| line.get("command").unwrap_or(line).as_str());
        Some(
            lines
                .filter_map(composer_line)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    fn is_named(&self, filter: &str) -> bool {
        let filter = marks::unglobbed(filter);
        let name = self
            .json
            .get("name")
            .and_then(Value::as_str)
            .unwrap_or_default();
        fits(&filter, name)
            || file_name(name) == filter
            || fits(file_name(&filter), file_name(path::parent(&self.path)))
    }
}

/// Composer writes `@php` for PHP and `@name` for another script, and calls `Class::method` itself.
fn composer_line(line: &str) -> Option<String> {
    match line.strip_prefix('@') {
        Some(rest) if rest.starts_with("php ") || rest.starts_with("composer ") => {
            Some(rest.into())
        }
        Some(rest) => Some(format!("composer run-script {rest}")),
        None => (line.contains(' ') || !line.contains("::")).then(|| line.into()),
    }
}

impl Walker<'_> {
    /// `npm run NAME`. With `may_be_tool`, `yarn NAME`, which runs a tool or a file where there is no such script.
    pub(in crate::shell::reach) fn package_script(&mut self, call: &Call, may_be_tool: bool) {
        let rest = call.options.rest();
        let subcommands = call.options.subcommands();
        let own_name = subcommands
            .last()
            .filter(|word| ["test", "t", "tst", "start", "stop", "restart"].contains(word));
        let (name, arguments) = match (own_name, rest.split_first()) {
            (Some(&("t" | "tst")), _) => ("test", rest),
            (Some(name), _) => (*name, rest),
            (None, Some((name, arguments))) => (name.value.as_str(), arguments),
            (None, None) => return,
        };
        if name.contains(marks::ANYTHING) {
            return self.unknown_code(name);
        }
        let mut is_found = false;
        for manifest in self.manifests(call) {
            is_found |= self.run_script(&manifest, name, arguments);
        }
        let is_file = name.contains('/')
            || [".ts", ".tsx", ".js", ".mjs", ".cjs"]
                .iter()
                .any(|end| name.ends_with(end));
        match (is_found, may_be_tool) {
            (true, _) => self.note_change(name),
            (false, true) if is_file => drop(self.nested(|walker| walker.program("node", rest))),
            (false, true) if self.is_dependency(name) || table::is_task(name) => {
                drop(self.in_environment(rest))
            }
            (false, _) => self.by_operands(&name.replace('.', "-"), arguments),
        }
    }

    /// `npm-run-all NAME…`, in which a name may hold `*`.
    pub(in crate::shell::reach) fn package_scripts(&mut self, call: &Call) {
        let manifests = self.manifests(call);
        for operand in call.options.operands() {
            let pattern = marks::unglobbed(operand.split(' ').next().unwrap_or_default());
            let mut is_found = false;
            for manifest in &manifests {
                for (name, _) in manifest.scripts().filter(|(name, _)| fits(&pattern, name)) {
                    is_found |= self.run_script(manifest, name, &[]);
                }
            }
            if !is_found {
                self.judge_names(&[&pattern], call.options.arguments);
            }
        }
    }

    pub(in crate::shell::reach) fn install(&mut self, call: &Call) {
        self.note_change(&call.title());
        if self.local(".").is_some() {
            self.touch(".", Access::Create);
        }
        let operands = call.options.operands();
        if let Some(address) = operands.iter().find(|word| word.contains("://")) {
            self.blame(Risk::Downloaded, address);
        }
        if !operands.is_empty()
            || call
                .options
                .has("--ignore-scripts|--no-scripts|--dry-run|--package-lock-only")
        {
            return;
        }
        for manifest in self.manifests(call) {
            for name in ON_INSTALL {
                self.script_body(&manifest, name, &[]);
            }
        }
    }

    /// Returns whether there is such a script.
    fn run_script(&mut self, manifest: &Manifest, name: &str, arguments: &[Argument]) -> bool {
        if manifest.script(name).is_none() {
            return false;
        }
        self.script_body(manifest, &format!("pre{name}"), &[]);
        self.script_body(manifest, name, arguments);
        self.script_body(manifest, &format!("post{name}"), &[]);
        true
    }

    fn script_body(&mut self, manifest: &Manifest, name: &str, arguments: &[Argument]) {
        let Some(mut text) = manifest.script(name) else {
            return;
        };
        let within = format!("the script `{name}` of {}", file_name(&manifest.path));
        // An install in a script would start the same scripts again.
        if self.running.contains(&(manifest.path.clone(), name.into())) {
            return;
        }
        for argument in arguments.iter().filter(|it| it.value != "--") {
            text += &format!(" '{}'", argument.value.replace('\'', r"'\''"));
        }
        self.running.push((manifest.path.clone(), name.into()));
        self.body(within, path::parent(&manifest.path), &text);
        self.running.pop();
    }

    /// The nearest one, or those of the workspaces that the command selects.
    fn manifests(&mut self, call: &Call) -> Vec<Manifest> {
        let names: &[&str] = match call.program {
            "composer" => &["composer.json"],
            "deno" => &["deno.json", "package.json"],
            _ => &["package.json"],
        };
        let Some(nearest) = self
            .nearest(names)
            .and_then(|(path, contents)| self.manifest(path, contents))
        else {
            return Vec::new();
        };
        let mut filters = call.options.values(WORKSPACE_FLAGS);
        if let ["workspace", name, ..] = call.options.subcommands().as_slice() {
            filters.push(name);
        }
        let is_all = call.options.has("-r|--recursive|--workspaces|-ws")
            || matches!(call.program, "turbo" | "lerna");
        if filters.is_empty() && !is_all {
            return vec![nearest];
        }
        let root = path::parent(&nearest.path);
        let globs = ["", "packages/", "apps/", "libs/", "services/", "tools/"]
            .map(|folder| format!("{root}/{folder}{STAR}/package.json"));
        let paths: Vec<String> = globs
            .iter()
            .filter_map(|glob| self.matches(glob))
            .flatten()
            .collect();
        let mut members = Vec::new();
        for path in paths {
            let contents = self.contents(&path);
            members.extend(self.manifest(path, contents));
        }
        let is_selected = |member: &Manifest| filters.iter().any(|filter| member.is_named(filter));
        if members.iter().any(is_selected) {
            members.retain(is_selected);
        }
        members
    }

    fn manifest(&mut self, path: String, contents: Contents) -> Option<Manifest> {
        let text = self.recipes(&path, contents)?;
        let Ok(json) = serde_json::from_str(&text) else {
            // Bun runs the scripts of a file with comments or trailing commas.
            if text.contains("\"scripts\"") {
                self.flag(
                    Risk::Unknown,
                    format!("{path} is not plain JSON, so its scripts cannot be read"),
                );
            }
            return None;
        };
        Some(Manifest { path, json })
    }

    /// The packages that `package.json` in `folder` depends on, and the programs that it provides.
    pub(in crate::shell::reach) fn package_names(&mut self, folder: &str) -> Vec<String> {
        let Contents::Text(text) = self.contents(&format!("{folder}/package.json")) else {
            return Vec::new();
        };
        let json: Value = serde_json::from_str(&text).unwrap_or_default();
        let lists = ["dependencies", "devDependencies", "bin"]
            .map(|key| json.get(key).and_then(Value::as_object));
        lists
            .into_iter()
            .flatten()
            .flat_map(|list| list.keys().cloned())
            .collect()
    }
}
