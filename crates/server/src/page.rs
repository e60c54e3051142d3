//! Lists come a page at a time.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::problem::{Problem, Result};

const USUAL: u32 = 100;
const MOST: u32 = 1000;

#[derive(Serialize, ToSchema)]
pub(crate) struct Page<T> {
    pub data: Vec<T>,
    /// The `cursor` of the next page; null on the last.
    pub next: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Paging {
    /// The `next` of the page before.
    cursor: Option<String>,
    /// 100 by default, and 1000 at most. A page of large items holds fewer.
    limit: Option<u32>,
    /// How many items the page holds, where their bytes end it early.
    #[serde(skip)]
    #[param(ignore)]
    fitting: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    Oldest,
    Newest,
}

impl Paging {
    pub fn cursor<T: FromStr>(&self) -> Result<Option<T>> {
        let parsed = self
            .cursor
            .as_deref()
            .filter(|cursor| !cursor.is_empty())
            .map(str::parse)
            .transpose();
        parsed.map_err(|_| Problem::bad_request("`cursor` must be the `next` of an earlier page"))
    }

    /// For a list that is usually read whole.
    pub fn usually_full(self) -> Self {
        Self {
            limit: self.limit.or(Some(MOST)),
            ..self
        }
    }

    /// Ends the page after this many items, of the [`Self::to_fetch`] that were measured.
    pub fn cut_at(self, fitting: Option<u32>) -> Self {
        Self { fitting, ..self }
    }

    fn size(&self) -> u32 {
        self.fitting
            .unwrap_or(self.limit.unwrap_or(USUAL).clamp(1, MOST))
    }

    /// How many items to fetch. One more than the page holds tells whether there is a next one.
    pub fn to_fetch(&self) -> u32 {
        self.size() + u32::from(self.fitting.is_none())
    }

    pub fn page<T>(&self, mut data: Vec<T>, cursor_of: impl Fn(&T) -> String) -> Page<T> {
        let size = self.size() as usize;
        let has_more = data.len() > size || self.fitting.is_some();
        data.truncate(size);
        Page {
            next: data.last().filter(|_| has_more).map(cursor_of),
            data,
        }
    }
}
