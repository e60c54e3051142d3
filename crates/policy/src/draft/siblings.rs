//! What the other tools of a server say of one that says little itself.

use super::effect::{Guess, name_verb};
use super::words;
use super::{Subject, door, guess_with_door, writes};
use crate::{Hints, ToolDef};

/// Whether at least a third of the tools read, and none shows that the server can change anything.
pub(super) fn only_read(tools: &[ToolDef]) -> bool {
    let mut reads = 0;
    for tool in tools {
        let schema = tool.input_schema();
        let subject = Subject::new(tool, &schema);
        match guess_with_door(&subject, door::find(&subject).as_ref()) {
            _ if tool.hints != Hints::default() && tool.hints.read_only != Some(true) => {
                return false;
            }
            Guess::Reads(_) => reads += 1,
            Guess::Depends(_) | Guess::WritesWithArguments => return false,
            _ if acts(&subject) => return false,
            _ => {}
        }
    }
    reads * 3 >= tools.len()
}

/// "generate" and "convert" leave it open.
fn acts(tool: &Subject) -> bool {
    let unlisted = tool
        .name
        .first()
        .filter(|word| words::is("other-verb", word));
    let verb = name_verb(tool)
        .map(|(word, _)| word)
        .or(unlisted.map(String::as_str));
    writes::any(tool).is_some() || verb.is_some_and(|verb| !words::is("working-out", verb))
}
