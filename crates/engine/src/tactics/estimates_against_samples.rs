//! Each estimate against sampled damage.
