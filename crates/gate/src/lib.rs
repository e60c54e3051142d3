//! The pipeline that decides, parks, claims, sends and records a tool call.
