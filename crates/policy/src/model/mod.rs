//! The policy's parts as types, each read from a conforming tree.

/// A `Debug` that prints only the type's name, for settings that may hold secrets.
macro_rules! opaque_debug {
    ($($type:ident),*) => {$(
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($type)).finish_non_exhaustive()
            }
        }
    )*};
}

pub(crate) mod agent;
pub(crate) mod budget;
pub(crate) mod custom;
pub(crate) mod declaration;
pub(crate) mod entry;
pub(crate) mod labels;
pub(crate) mod layer;
pub(crate) mod provider;
pub(crate) mod receivers;
pub(crate) mod rules;
pub(crate) mod server;
pub(crate) mod settings;
