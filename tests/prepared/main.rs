//! Long queries on large boards: a preparation changes no answer, spares work under every rule, and outlives edits.

mod answers;
mod effort;
mod land;
