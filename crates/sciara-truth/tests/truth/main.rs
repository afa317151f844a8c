//! The judge against answers that are known without it. Lengths are metres.

mod alpha;
mod glass;
mod invariance;
mod judging;
mod metric;
mod penumbra;
mod rectangle;
mod stage;
