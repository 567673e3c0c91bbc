//! A job's operation and callbacks.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// An operation of the API.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Verb {
    Infer,
    #[default]
    Validate,
    Convert,
    Read,
    /// Like `read`, but each file is JSON, one object per line, in the form that `"ndjson"` writes.
    ValidateRows,
    /// Like `convert` that skips rejected rows, with a `Page` for each batch.
    Review,
    /// Like `convert`, but the accepted rows come as `Block`s.
    Stage,
    /// Reads only the start of the first file, and sends a `Request::Preview`.
    Preview,
    /// Like `validate`, but the file is one row as JSON: `{ "line": 1, "cells": [[name, text], …] }`.
    ValidateCells,
    /// Reads a table that a foreign key refers to. The output is the reply to a `Request::Reference`.
    #[doc(hidden)]
    Keys,
}

impl Verb {
    /// Whether the operation outputs rows in addition to the report.
    pub(crate) fn has_output(self) -> bool {
        !matches!(self, Self::Infer | Self::Validate | Self::Preview | Self::ValidateCells)
    }

    /// Unique and foreign keys need the other rows of the table.
    pub(crate) fn checks_keys(self) -> bool {
        self != Self::ValidateCells
    }
}

/// A callback that receives whole rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RowCheck {
    /// The validator of a Standard Schema that was given as `schema`.
    Schema,
    RowSchema,
    CheckRows,
}

/// The operation, and which callbacks the caller has.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Call {
    pub verb: Verb,
    /// `headerCase` is a function.
    pub renames_headers: bool,
    /// One converter takes every column.
    pub converts_all: bool,
    /// The columns that have a converter of their own.
    pub converts: Vec<String>,
    /// The callbacks that receive whole rows, in the order in which they run.
    pub row_checks: Vec<RowCheck>,
    /// Every issue and repair is logged, regardless of `maxIssues`.
    pub logs: bool,
}

impl Call {
    /// Whether any callback receives cells or rows.
    pub fn has_hooks(&self) -> bool {
        self.checks_rows() || self.converts_all || !self.converts.is_empty()
    }

    pub fn checks_rows(&self) -> bool {
        !self.row_checks.is_empty()
    }

    /// Whether a callback may replace values that the engine has checked.
    pub fn changes_rows(&self) -> bool {
        self.row_checks.iter().any(|&check| check != RowCheck::CheckRows)
    }
}
