//! Templates that could only ever give the plain card.

use minijinja::Environment;

use crate::{Finding, Policy};

const VARIABLES: [&str; 2] = ["args", "preview"];

pub(super) fn check(policy: &Policy, findings: &mut Vec<Finding>) {
    for (name, template) in policy.0.tree.members_of("templates") {
        for (key, node) in template.members() {
            let warning = |what: String| {
                Finding::warning(
                    "template.invalid",
                    &node.value_at,
                    format!("the {key} of template `{name}` {what}"),
                )
            };
            let environment = Environment::new();
            match environment.template_from_str(node.as_str()) {
                Err(error) => {
                    let finding = warning(format!(
                        "does not parse: {}",
                        error.detail().unwrap_or("syntax error")
                    ));
                    findings.push(
                        finding.fix("correct its Jinja syntax; until then its cards are plain"),
                    );
                }
                Ok(parsed) => {
                    let mut unknown = parsed.undeclared_variables(false);
                    unknown.retain(|it| {
                        !VARIABLES.contains(&&**it)
                            && environment.globals().all(|(own, _)| own != it)
                    });
                    findings.extend(unknown.iter().map(|variable| {
                        warning(format!("names the unknown variable `{variable}`"))
                            .fix(format!("write `args.{variable}` or `preview.{variable}`"))
                            .suggest(variable, VARIABLES)
                    }));
                }
            }
        }
    }
}
