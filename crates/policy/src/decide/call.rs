//! Deciding a real call.

use std::sync::Arc;

use askfirst_effects::Effect;
use serde_json::{Value, json};

use super::admit::absent;
use super::decision::{GATE_GUARD, covers};
use super::evaluate::{Judge, Traits};
use super::inspect::{Inspection, UNJUDGED};
use super::plan::Plan;
use crate::condition::{Condition, Variables};
use crate::model::layer::Rule;
use crate::pattern::Patterns;
use crate::preset::{Asks, Nowhere};
use crate::{
    Category, Charge, Decision, Facts, Limits, Max, Place, Reason, Request, Survey, Verdict,
};

/// An inspector's clause may quote a name from the call, and reasons go to the log.
const MOST_QUOTED_CHARS: usize = 240;

/// A value of two bytes takes hundreds once a condition can read it.
const MOST_VALUES: usize = 200_000;
const UNREADABLE: &str =
    "the arguments cannot be read, as with half a surrogate pair or a number out of range";

pub(super) struct Call<'a> {
    pub plan: &'a Plan,
    pub request: &'a Request<'a>,
    pub traits: Traits,
    pub inspection: Option<&'a Inspection>,
    pub variables: Option<Variables>,
    pub asks: Asks,
}

impl Plan {
    pub fn decide(&self, request: &Request, limits: &Limits) -> Decision {
        if let Some(roles) = self.unmet_roles(request.roles) {
            let text = format!("the caller has none of the roles [{}]", roles.join(", "));
            return Decision::unlisted(absent(&roles.at, text).into());
        }
        let has_arguments = request.has_arguments();
        let word = self.behaviour.word(has_arguments);
        let inspection =
            (word.inspector()).map(|i| i.inspect(request.arguments, limits.inspector_text));
        let found = (inspection.as_ref()).map_or(UNJUDGED, |i| (i.effect, i.outside));
        let survey = request.facts.survey.as_ref();
        let traits = Traits {
            tainted: request.tainted,
            direct: request.direct,
            no_approver: request.no_approver,
            flow: request.facts.flow,
            opens_secret: survey.is_some_and(Survey::opens_secret),
            returns_secret: survey.is_some_and(Survey::returns_secret),
            ..self.traits(has_arguments, found)
        };
        // Where the preset speaks, the inspector's doubts about a task would only be noise.
        let explained = inspection.as_ref().filter(|_| !self.is_left_to_preset);
        let doing = explained.map_or_else(|| word.reason.clone(), |i| explain(&word.reason, i));
        let mut call = Call {
            plan: self,
            request,
            traits,
            inspection: inspection.as_ref(),
            variables: None,
            asks: Asks::of(self, request, inspection.as_ref(), limits),
        };
        let mut decision = self.evaluate(traits, doing, &mut call);
        let Asks {
            part, open, grave, ..
        } = call.asks;
        if let Some(inspection) = inspection {
            decision.part = inspection.part;
            decision.sql_verbs = inspection.sql.map(|sql| sql.verbs);
            decision.commands = inspection.commands;
        }
        decision.part = part.or(decision.part.take());
        decision.open = open;
        decision.grave = grave;
        if let Some(survey) = survey.filter(|_| self.preset.is_some()) {
            let saved = survey.paths.iter().filter(|fact| fact.is_saved);
            decision.save_first = saved.map(|fact| fact.path.clone()).collect();
            decision.save_first.sort();
            decision.save_first.dedup();
        }
        decision
    }

    /// Decides a call that is made nowhere, such as an example.
    pub fn imagine(&self, request: &Request, limits: &Limits) -> Decision {
        let mut facts = Facts {
            folder: Some(Nowhere::PROJECT.into()),
            flow: request.facts.flow,
            ..Facts::default()
        };
        facts.survey = self.survey(&request.with_facts(&facts), limits, &Nowhere);
        self.decide(&request.with_facts(&facts), limits)
    }
}

fn explain(declared: &Reason, inspection: &Inspection) -> Arc<Reason> {
    let mut text = match inspection.effect {
        Effect::Unknown => format!("{}, whose effect is unknown", declared.text),
        effect => format!("{}, which {}s", declared.text, effect.as_str()),
    };
    if inspection.outside {
        text.push_str(" and uses the network");
    }
    if let Some(part) = &inspection.part {
        text.push_str(": ");
        text.extend(part.why.chars().take(MOST_QUOTED_CHARS));
    }
    Reason::note(&declared.at, text).into()
}

impl Judge for Call<'_> {
    fn when(&mut self, rule: &Rule, condition: &Condition) -> Result<bool, String> {
        let holds = self.value(rule, condition)?.as_bool();
        holds.ok_or_else(|| "its value is not true or false".into())
    }

    fn charge(&mut self, rule: &Rule, max: &Max) -> Result<Charge, String> {
        max.charge(|expression| self.value(rule, expression))
    }

    fn found(&self, _: &Plan) -> Vec<Arc<Reason>> {
        let doubt = self.request.facts.guard_doubt.as_ref().map(|target| {
            let text = format!("it may be aimed at {target}, which only a person may touch");
            Reason::says(Verdict::Ask, &Place::built_in(), GATE_GUARD, text)
                .for_people()
                .into()
        });
        let own_ask = self.request.facts.own_ask.then(|| {
            let text = "the person's own policy asks about it too";
            Reason::says(Verdict::Ask, &Place::built_in(), "own", text)
                .for_people()
                .into()
        });
        self.asks
            .reasons
            .iter()
            .cloned()
            .chain(doubt)
            .chain(own_ask)
            .collect()
    }

    fn names_all_asks(&self, patterns: &Patterns) -> bool {
        self.asks
            .open
            .is_covered(|name| patterns.find(name).is_some())
            && self.asks.grave.are_named_by(patterns)
    }

    fn command(&self, rule: &Rule, patterns: &Patterns) -> Option<bool> {
        let inspection = self.inspection?;
        let commands = inspection.commands.as_deref()?;
        let fits = |text: &str| patterns.find(text).is_some();
        if !rule.tightens() {
            Some(
                covers(Some(commands), Some(inspection.effect), fits)
                    && self.asks.grave.are_named_by(patterns),
            )
        } else if commands.iter().any(|command| fits(&command.text)) {
            Some(true)
        } else {
            commands
                .iter()
                .all(|command| command.resolved)
                .then_some(false)
        }
    }
}

fn has_too_many_values(json: &str) -> bool {
    let (mut in_string, mut is_escaped) = (false, false);
    let precedes_a_value = |byte: &u8| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = !was_escaped && *byte == b'\\';
        in_string ^= !was_escaped && *byte == b'"';
        !in_string && matches!(byte, b',' | b'[' | b'{')
    };
    json.len() > MOST_VALUES
        && json
            .bytes()
            .filter(precedes_a_value)
            .nth(MOST_VALUES)
            .is_some()
}

impl Call<'_> {
    fn value(&mut self, rule: &Rule, expression: &Condition) -> Result<Value, String> {
        // Checked first, since `a || b` can hold without `b`.
        if expression.reads("preview") {
            if self.request.facts.preview.is_none() {
                return Err("there is no preview".into());
            }
            if rule.of_workspace && self.plan.confirm.as_ref().is_some_and(|it| it.of_agent) {
                return Err(
                    "the preview is the agent's own, and the rule is the workspace's".into(),
                );
            }
        }
        let mut variables = self.variables.take().unwrap_or_else(Variables::new);
        let value = expression.evaluate(&mut variables, |name| self.variable(name));
        self.variables = Some(variables);
        value
    }

    fn variable(&self, name: &str) -> Result<Value, &'static str> {
        let Self {
            plan,
            request,
            traits,
            ..
        } = self;
        Ok(match name {
            "args" if !traits.has_arguments => json!({}),
            "args" if has_too_many_values(request.arguments) => {
                return Err("the arguments hold more than the limit of 200,000 values");
            }
            "args" => serde_json::from_str(request.arguments).map_err(|_| UNREADABLE)?,
            "preview" => {
                let json = request.facts.preview.as_deref();
                json.filter(|json| !has_too_many_values(json))
                    .and_then(|json| serde_json::from_str(json).ok())
                    .ok_or("the preview cannot be read")?
            }
            "tool" => json!(plan.names.seen),
            "server" => json!(plan.names.target.server().unwrap_or_default()),
            "agent" => json!(plan.agent.as_deref().unwrap_or_default()),
            "caller" => json!({"name": request.caller.unwrap_or_default(), "roles": request.roles}),
            "does" => json!(traits.does),
            "outside" => json!(traits.outside),
            "category" => json!(Category::of(traits.does, traits.outside)),
            "tainted" => json!(traits.tainted),
            "flow" => json!({"untrusted": traits.flow.untrusted, "private": traits.flow.private}),
            "cwd" => json!(
                request
                    .facts
                    .folder
                    .as_ref()
                    .ok_or("the call has no working folder")?
            ),
            "paths" if plan.subject.is_none() => json!([]),
            "paths" => {
                let survey = request
                    .facts
                    .survey
                    .as_ref()
                    .filter(|survey| survey.lists_all_paths());
                let paths = &survey.ok_or("the call's paths are not all known")?.paths;
                paths
                    .iter()
                    .map(|it| json!({"path": it.path, "place": it.place, "access": it.access}))
                    .collect()
            }
            "sql" => {
                let sql = self.inspection.and_then(|i| i.sql.as_ref());
                let sql = sql.ok_or("the call holds no SQL that parses")?;
                json!({"tables": sql.tables, "verbs": sql.verbs})
            }
            "shell" => {
                let commands = self.inspection.and_then(|i| i.commands.as_ref());
                let commands = commands.ok_or("the call holds no shell line that parses")?;
                let texts: Vec<_> = commands.iter().map(|command| &command.text).collect();
                let paths: Vec<_> = commands.iter().flat_map(|command| &command.paths).collect();
                json!({"commands": texts, "paths": paths})
            }
            _ => return Err("it names an unknown variable"),
        })
    }
}
