//! Comparing previews.

use askfirst_mcp::json::canonical;
use askfirst_mcp::{Object, Raw};
use askfirst_policy::Decision;

pub(crate) fn is_wanted(decision: &Decision) -> bool {
    decision
        .confirm
        .as_ref()
        .is_some_and(|confirm| confirm.preview.is_some())
}

/// Whether two previews are equal outside what the policy ignores. `None` is one that failed.
pub(crate) fn same(approved: Option<&str>, now: Option<&str>, decision: &Decision) -> bool {
    let ignored = decision
        .confirm
        .as_ref()
        .map_or(&[][..], |confirm| &confirm.ignore);
    let comparable = |json: &str| {
        let kept = ignored
            .iter()
            .fold(Raw::from(json.to_owned()), |json, pointer| {
                let path: Vec<String> = pointer
                    .split('/')
                    .skip(1)
                    .map(|key| key.replace("~1", "/").replace("~0", "~"))
                    .collect();
                without(json, &path)
            });
        canonical(kept.as_str()).unwrap_or_else(|_| kept.to_string())
    };
    approved.map(comparable) == now.map(comparable)
}

/// `json` with the value at `path` taken out. `*` stands for every element of an array.
fn without(json: Raw, path: &[String]) -> Raw {
    let Some((step, rest)) = path.split_first() else {
        return Raw::NULL;
    };
    if let Ok(elements) = json.elements() {
        let chosen = |index: usize| step == "*" || step.parse() == Ok(index);
        return Raw::array(
            elements
                .into_iter()
                .enumerate()
                .map(|(index, it)| if chosen(index) { without(it, rest) } else { it }),
        );
    }
    let Ok(mut members) = Object::parse(&json) else {
        return json;
    };
    if let Some(value) = members.remove(step).filter(|_| !rest.is_empty()) {
        members.push(step.clone(), without(value, rest));
    }
    members.into()
}
