//! The five steps of a decision. A [`plan::Plan`] settles all that the arguments cannot change; `evaluate` does the rest.

pub(crate) mod admit;
pub(crate) mod call;
pub(crate) mod decision;
pub(crate) mod declare;
pub(crate) mod evaluate;
pub(crate) mod facts;
pub(crate) mod flow;
pub(crate) mod host;
pub(crate) mod inspect;
mod merge;
pub(crate) mod offer;
pub(crate) mod plan;
pub(crate) mod reason;
pub(crate) mod request;
mod subject;
mod terms;
