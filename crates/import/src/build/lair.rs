use highlander_statblock::*;
use super::draft::Draft; use super::terms::Terms; use crate::prose::context::Context; use crate::raw::{Entry,Raw};
pub(super) fn add(raw:&Raw, drafts:&mut Vec<Draft>, _:&Context, terms:Terms){ for (t,x) in &raw.asides { drafts.push(Draft::alone(&Entry::new(Section::Trait,t,x), terms.unmodelled(Feature::named(t),x))); } }
