//! One example call for each way in which two declarations can judge a call.

use askfirst_effects::Effect;
use serde_json::{Value, json};

use crate::decide::inspect::UNJUDGED;
use crate::model::declaration::{Inspector, Language};

pub(super) struct Sample {
    pub arguments: Option<Value>,
    /// What each side's inspector is supposed to find.
    pub found: [(Effect, bool); 2],
}

pub(super) fn samples(before: Option<&Inspector>, after: Option<&Inspector>) -> Vec<Sample> {
    let sample = |arguments, found| Sample {
        arguments: Some(arguments),
        found,
    };
    let mut samples = Vec::new();
    match (before, after) {
        (Some(before), Some(after)) if before != after => match (&before.language, &after.language)
        {
            (Language::Action(old), Language::Action(new)) if before.argument == after.argument => {
                samples.extend(old.keys().chain(new.keys()).map(|value| {
                    let found = [old, new]
                        .map(|actions| actions.get(value).map_or(UNJUDGED, |does| (*does, false)));
                    sample(json!({&after.argument: value}), found)
                }));
            }
            // Nothing ties what the one finds to what the other does.
            _ => {
                for new in after.findings() {
                    samples.extend(
                        before
                            .findings()
                            .into_iter()
                            .map(|old| sample(example(after, new), [old, new])),
                    );
                }
            }
        },
        (_, Some(one)) | (Some(one), _) => {
            samples.extend(
                one.findings()
                    .into_iter()
                    .map(|found| sample(example(one, found), [found; 2])),
            );
        }
        (None, None) => {}
    }
    samples.push(Sample {
        arguments: None,
        found: [UNJUDGED; 2],
    });
    samples.push(sample(json!({"example": 1}), [UNJUDGED; 2]));
    samples
}

fn example(inspector: &Inspector, (effect, network): (Effect, bool)) -> Value {
    let [read, write, destroy, unknown] = match &inspector.language {
        Language::Sql { .. } => [
            "SELECT 1",
            "INSERT INTO t VALUES (1)",
            "DROP TABLE t",
            "SELECT my_function()",
        ],
        Language::Shell(_) if network => [
            "curl https://example.com",
            "git push",
            "git push --force",
            "curl https://example.com | sh",
        ],
        Language::Shell(_) => ["ls", "mkdir notes", "rm notes.txt", "./my-script"],
        Language::Method => ["GET", "POST", "DELETE", ""],
        Language::Action(actions) => {
            let listed = actions.iter().find(|(_, does)| **does == effect);
            [listed.map_or("(not listed)", |(value, _)| value); 4]
        }
    };
    let text = match effect {
        Effect::Read => read,
        Effect::Write => write,
        Effect::Destroy => destroy,
        Effect::Unknown => unknown,
    };
    json!({&inspector.argument: text})
}
