//! Follows the recipes that `just` would run.

use std::collections::{HashMap, HashSet};

use crate::shell::reach::command::Call;
use crate::shell::reach::marks;
use crate::shell::reach::path;
use crate::shell::reach::programs::interpreter_of;
use crate::shell::reach::walker::Walker;

#[derive(Default)]
struct Justfile<'a> {
    /// Those whose value is plain text.
    variables: HashMap<&'a str, String>,
    aliases: HashMap<&'a str, &'a str>,
    recipes: HashMap<&'a str, Recipe<'a>>,
    first: Option<&'a str>,
}

#[derive(Default)]
struct Recipe<'a> {
    parameters: Vec<&'a str>,
    dependencies: Vec<&'a str>,
    lines: Vec<&'a str>,
}

impl<'a> Justfile<'a> {
    fn read(text: &'a str) -> Self {
        let mut file = Self::default();
        let mut current = "";
        for line in text
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.starts_with(['#', '[']))
        {
            if line.starts_with([' ', '\t']) {
                file.recipes
                    .entry(current)
                    .or_default()
                    .lines
                    .push(line.trim_start());
            } else if let Some((name, value)) = line.split_once(":=") {
                let (name, value) = (name.trim().trim_start_matches("export "), value.trim());
                match name.strip_prefix("alias ") {
                    Some(alias) => drop(file.aliases.insert(alias.trim(), value)),
                    None => drop(file.variables.insert(name, unquoted(value))),
                }
            } else if let Some((head, dependencies)) = line
                .split('#')
                .next()
                .and_then(|line| line.rsplit_once(':'))
            {
                let mut words = head.trim_start_matches('@').split_whitespace();
                current = words.next().unwrap_or_default();
                file.first.get_or_insert(current);
                let recipe = file.recipes.entry(current).or_default();
                recipe.parameters = words.collect();
                recipe.dependencies.extend(
                    dependencies
                        .split([' ', '(', ')'])
                        .filter(|word| !word.is_empty()),
                );
            }
        }
        file
    }

    fn interpolate(&self, line: &str, parameters: &HashMap<&str, String>) -> String {
        let mut parts = line.split("{{");
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, after) = part.split_once("}}").unwrap_or(("", part));
            match parameters
                .get(name.trim())
                .or(self.variables.get(name.trim()))
            {
                Some(value) if value.len() < 1024 => text += value,
                _ if name.trim() == "justfile_directory()" => text += "${PWD}",
                _ if name.trim() == "just_executable()" => text += "just",
                _ => text.push(marks::OPEN),
            }
            text += after;
        }
        text
    }
}

fn unquoted(value: &str) -> String {
    let inside = |quote| {
        value
            .strip_prefix(quote)?
            .strip_suffix(quote)
            .filter(|text: &&str| !text.contains(quote))
    };
    let output = || Some(format!("$({})", inside('`')?));
    inside('"')
        .or(inside('\''))
        .map(str::to_owned)
        .or_else(output)
        .unwrap_or_else(marks::open)
}

/// Takes each parameter's value from `given`. Without it, as for a dependency, the values are not known.
fn bind<'a>(
    recipe: &Recipe<'a>,
    mut given: Option<&mut dyn Iterator<Item = &str>>,
) -> HashMap<&'a str, String> {
    let mut values = HashMap::new();
    for parameter in &recipe.parameters {
        let (name, default) = parameter
            .split_once('=')
            .map_or((*parameter, None), |(name, default)| {
                (name, Some(unquoted(default)))
            });
        let most = if name.starts_with(['*', '+']) {
            usize::MAX
        } else {
            1
        };
        let taken = given
            .as_mut()
            .map(|given| given.take(most).collect::<Vec<_>>().join(" "));
        let value = match (taken, default) {
            (Some(taken), Some(default)) if taken.is_empty() => default,
            (Some(taken), _) => taken,
            (None, _) => marks::open(),
        };
        values.insert(name.trim_start_matches(['*', '+', '$']), value);
    }
    values
}

impl Walker<'_> {
    pub(in crate::shell::reach) fn just(&mut self, call: &Call) {
        let found = match call.options.value("-f|--justfile") {
            Some(path) => Some((self.absolute(path), self.contents(path))),
            None => self.nearest(&["justfile", "Justfile", ".justfile"]),
        };
        let (folder, text) = found.map_or_else(Default::default, |(path, contents)| {
            (
                path::parent(&path).to_owned(),
                self.recipes(&path, contents).unwrap_or_default(),
            )
        });
        let mut file = Justfile::read(&text);
        let mut words = call
            .options
            .rest()
            .iter()
            .map(|it| it.value.as_str())
            .peekable();
        while let Some((name, value)) = words
            .next_if(|word| word.contains('='))
            .and_then(|word| word.split_once('='))
        {
            file.variables.insert(name, value.into());
        }
        let mut goal = words.next().or(file.first);
        let mut done = HashSet::new();
        while let Some(name) = goal {
            let name = file.aliases.get(name).copied().unwrap_or(name);
            match file.recipes.get(name) {
                Some(recipe) => {
                    self.just_recipe(&file, &folder, name, &bind(recipe, Some(&mut words)));
                    let mut todo = recipe.dependencies.clone();
                    while let Some(name) = todo.pop() {
                        if let Some(recipe) = file.recipes.get(name).filter(|_| done.insert(name)) {
                            self.just_recipe(&file, &folder, name, &bind(recipe, None));
                            todo.extend(&recipe.dependencies);
                        }
                    }
                }
                None if name.contains(marks::ANYTHING) => self.unknown_code(name),
                None => self.judge_names(&[name], call.options.arguments),
            }
            goal = words.next().filter(|_| self.spend(text.len() / 8));
        }
    }

    fn just_recipe(
        &mut self,
        file: &Justfile,
        folder: &str,
        name: &str,
        parameters: &HashMap<&str, String>,
    ) {
        let lines = file
            .recipes
            .get(name)
            .map(|recipe| recipe.lines.as_slice())
            .unwrap_or_default();
        let text = file.interpolate(&lines.join("\n"), parameters);
        let within = format!("the recipe `{name}` of the justfile");
        match interpreter_of(&text) {
            interpreter if !interpreter.ends_with("sh") => {
                self.code(interpreter, &text, Some(&within))
            }
            _ if text.starts_with("#!") => self.body(within, folder, &text),
            _ => {
                for line in text.replace("\\\n", " ").lines() {
                    self.body(within.clone(), folder, line.trim_start_matches(['@', '-']));
                }
            }
        }
    }
}
