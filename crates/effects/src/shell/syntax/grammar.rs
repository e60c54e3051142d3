//! Runs tree-sitter-bash within a budget.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::mask;

const CHUNK: usize = 64;
/// The grammar copies all its open here-documents at each token.
const MAX_HEREDOCS: usize = 128;

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::default();
}

/// `None` where the text has a syntax error, or takes more than linear work or than the steps that are left.
pub(super) fn parse(text: &str, steps_left: &Cell<usize>) -> Option<Tree> {
    let masked = mask::stumbling_blocks(text.as_bytes());
    let has_few_heredocs = text.matches("<<").count() <= MAX_HEREDOCS;
    let first_try = has_few_heredocs
        .then(|| parse_masked(&masked, steps_left))
        .flatten();
    first_try.or_else(|| parse_masked(&mask::heredocs_and_tests(&masked)?, steps_left))
}

fn parse_masked(masked: &[u8], steps_left: &Cell<usize>) -> Option<Tree> {
    // Its scanner goes back over the text on some inputs, so reading is what gets counted.
    let reads_left = Cell::new(masked.len() / 2 + 4096);
    let mut read = |offset: usize, _| {
        reads_left.set(reads_left.get().saturating_sub(1));
        let rest = masked.get(offset..).filter(|_| reads_left.get() > 0);
        let rest = rest.unwrap_or_default();
        rest.get(..CHUNK).unwrap_or(rest)
    };
    let mut stop_early = |state: &ParseState| {
        if state.has_error() || reads_left.get() == 0 || super::take(steps_left, 1).is_err() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let tree = PARSER.with_borrow_mut(|parser| {
        // This also drops what a parse that was stopped left behind.
        parser
            .set_language(&tree_sitter_bash::LANGUAGE.into())
            .ok()?;
        let options = ParseOptions::new().progress_callback(&mut stop_early);
        parser.parse_with_options(&mut read, None, Some(options))
    })?;
    (reads_left.get() > 0 && !tree.root_node().has_error()).then_some(tree)
}

pub(super) fn substitutions<'t>(tree: &'t Tree, text: &str) -> HashMap<usize, Node<'t>> {
    let mut found = HashMap::new();
    if !text.contains('(') {
        return found;
    }
    let mut cursor = tree.walk();
    loop {
        let node = cursor.node();
        if matches!(node.kind(), "command_substitution" | "process_substitution") {
            // Inside quotes the node also takes in the spaces before it.
            let source = text.get(node.byte_range()).unwrap_or_default();
            found.insert(node.end_byte() - source.trim_start().len(), node);
        }
        if cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return found;
            }
        }
    }
}
