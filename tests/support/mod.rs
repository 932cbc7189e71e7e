//! Boards and questions as plain data, and a way to put them to the exported C functions.

pub mod floors;
pub mod native;
pub mod question;
pub mod scene;
