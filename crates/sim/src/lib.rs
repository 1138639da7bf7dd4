//! Fights: one with its log, or many with their statistics.
