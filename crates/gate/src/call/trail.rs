//! What a card says of its conversation.

use askfirst_store::calls::Call;

use super::text::visible_line;

pub(super) fn told(call: &Call) -> Option<String> {
    let trail = call.details.trail.as_ref()?;
    let origin = |tool: &str, call_id: &Option<String>| match call_id {
        Some(id) => format!("`{tool}` ({id})"),
        None => format!("`{tool}`"),
    };
    let mut lines = Vec::new();
    for source in &trail.sources {
        let origin = origin(&source.tool, &source.call_id);
        let mut line = format!("`{}` came from the result of {origin}", source.argument);
        if !call.is_personal() {
            line = format!("{line}: {}", source.value);
        }
        lines.push(line);
    }
    for label in ["untrusted", "private"] {
        let bringers = trail.bringers.iter().filter(|it| it.label == label);
        let origins = Vec::from_iter(bringers.map(|it| origin(&it.tool, &it.call_id)));
        if !origins.is_empty() {
            lines.push(format!(
                "It has read {label} data from {}.",
                origins.join(", ")
            ));
        }
    }
    if trail.is_partial {
        lines.push("There are too many values to trace them all.".into());
    }
    let lines = Vec::from_iter(lines.iter().map(|line| visible_line(line)));
    (!lines.is_empty()).then(|| lines.join("\n"))
}
