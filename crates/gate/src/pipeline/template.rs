//! Fills in a card's title or body. Templates are untrusted, so each has a budget of steps and of output.

use std::io;

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde_json::Value;

const MOST_STEPS: u64 = 20_000;
const MOST_BYTES: usize = 64 * 1024;

/// `None` where the template fails, loops or names what is not there: the plain card is better than a wrong one.
pub fn render(template: &str, root: &Value) -> Option<String> {
    let mut environment = Environment::new();
    environment.set_fuel(Some(MOST_STEPS));
    environment.set_recursion_limit(20);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    let mut output = io::Cursor::new(vec![0; MOST_BYTES].into_boxed_slice());
    let rendered = environment
        .template_from_str(template)
        .and_then(|it| it.render_captured_to(Serde(root), &mut output));
    if let Err(error) = rendered {
        tracing::warn!(
            "a card's template failed ({}), so the card is plain",
            error.kind()
        );
        return None;
    }
    let written = output
        .get_ref()
        .get(..usize::try_from(output.position()).ok()?)?;
    String::from_utf8(written.to_vec()).ok()
}
