//! What people do about calls: vote, edit and grant.

pub(crate) mod client;
pub(crate) mod desk;
mod edit;
pub(crate) mod grant;
pub(crate) mod settle;
pub(crate) mod tools;
pub(crate) mod vote;
