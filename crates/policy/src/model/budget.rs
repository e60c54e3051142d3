//! How much a `then: approve` rule may answer.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use crate::Finding;
use crate::condition::Condition;
use crate::file::Node;
use crate::file::expand::Reader;

const MILLION: f64 = 1e6;
const LARGEST: f64 = 1e12;

#[derive(Debug, Clone)]
pub struct Max {
    pub count: Option<u32>,
    pub total: Option<Amount>,
    pub per: Duration,
    /// A call's amount. It is there when `total` is.
    pub(crate) of: Option<Arc<Condition>>,
    /// Calls for which this differs are counted apart.
    pub(crate) by: Option<Arc<Condition>>,
}

/// In millionths, so that sums are exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(pub i64);

/// What one call takes from a [`Max`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Charge {
    /// Empty without `by`.
    pub group: String,
    pub amount: Amount,
}

impl Amount {
    /// Rounds up. `None` for a number that is negative or too large.
    fn new(number: f64) -> Option<Self> {
        let nearest = (number * MILLION).round();
        (0.0..=LARGEST)
            .contains(&number)
            .then(|| Self(nearest as i64 + i64::from(nearest / MILLION < number)))
    }
}

impl Max {
    pub(crate) fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let has = |key| node.get(key).is_some();
        let total = node.number("total").and_then(Amount::new);
        let per = node.duration("per")?;
        let faults = [
            (per.is_zero(), "`per` must be longer than 0"),
            (
                !has("count") && !has("total"),
                "`max` needs a `count` or a `total`",
            ),
            (
                has("total") != has("of"),
                "`total` and `of` go together, as in `total: 500, of: args.amount`",
            ),
            (
                has("total") && total.is_none(),
                "`total` must be a number from 0 to 1000000000000",
            ),
        ];
        for (_, message) in faults.into_iter().filter(|(is_fault, _)| *is_fault) {
            reader.report(Finding::error("rule.invalid", &node.at, message));
        }
        let mut expression =
            |key| Condition::compile(node.get(key)?.placed_text(), reader.findings).map(Arc::new);
        Some(Self {
            count: node.number("count"),
            total,
            per,
            of: expression("of"),
            by: expression("by"),
        })
    }

    /// Whether a call still fits, after this many `uses` that add up to `spent`.
    pub fn has_room(&self, uses: u64, spent: Amount, charge: &Charge) -> bool {
        let after = Amount(spent.0.saturating_add(charge.amount.0));
        self.count.is_none_or(|count| uses < count.into())
            && self.total.is_none_or(|total| after <= total)
    }

    /// Fails with the reason why the rule cannot answer this call, however little is spent.
    pub(crate) fn charge(
        &self,
        mut value_of: impl FnMut(&Condition) -> Result<Value, String>,
    ) -> Result<Charge, String> {
        let mut charge = Charge::default();
        if let Some((of, total)) = self.of.as_deref().zip(self.total) {
            let number = value_of(of)?.as_f64();
            let amount = number.and_then(Amount::new).filter(|it| *it <= total);
            charge.amount = amount
                .ok_or_else(|| format!("`{}` is not a number from 0 to {total}", *of.text))?;
        }
        if let Some(by) = &self.by {
            // A tool may well read 7, 7.0 and "7", or "A-1" and "a-1 ", as one order.
            let text = match value_of(by)? {
                Value::String(text) => text.trim().to_lowercase(),
                Value::Number(number) => number.to_string(),
                _ => return Err(format!("`{}` is neither text nor a number", *by.text)),
            };
            let whole = text.strip_suffix(".0").unwrap_or(&text);
            charge.group = whole
                .parse::<i128>()
                .map_or(text.clone(), |n| n.to_string());
        }
        Ok(charge)
    }

    pub(crate) fn reads(&self, variable: &str) -> bool {
        self.of.iter().chain(&self.by).any(|it| it.reads(variable))
    }

    /// Whether it lets nothing through that `old` would stop.
    pub(crate) fn is_within(&self, old: &Self) -> bool {
        let windows = old.per.as_nanos().div_ceil(self.per.as_nanos().max(1));
        let fits = |new: Option<u128>, old: Option<u128>| {
            old.is_none_or(|old| new.is_some_and(|new| new.saturating_mul(windows) <= old))
        };
        let total = |max: &Self| max.total.map(|total| u128::from(total.0.unsigned_abs()));
        let is_like = |new: &Option<Arc<Condition>>, old: &Option<Arc<Condition>>| match (new, old)
        {
            (Some(new), Some(old)) => new.is_like(old),
            (new, old) => new.is_none() && old.is_none(),
        };
        fits(self.count.map(u128::from), old.count.map(u128::from))
            && fits(total(self), total(old))
            && (old.of.is_none() || is_like(&self.of, &old.of))
            && is_like(&self.by, &old.by)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / MILLION).fmt(f)
    }
}

impl fmt::Display for Max {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total.zip(self.of.as_ref());
        let total = total.map(|(total, of)| format!("a total {} of {total}", *of.text));
        let count = self.count.map(|count| count.to_string());
        let limits: Vec<_> = count.into_iter().chain(total).collect();
        write!(f, "up to {}", limits.join(" and "))?;
        if let Some(by) = &self.by {
            write!(f, " for each {}", *by.text)?;
        }
        write!(f, " in {}", humantime::format_duration(self.per))
    }
}
