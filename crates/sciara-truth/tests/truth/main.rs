//! The judge against answers that are known without it. Lengths are metres.

mod alpha;
mod invariance;
mod judging;
mod metric;
mod penumbra;
mod stage;
