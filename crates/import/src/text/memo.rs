//! What is made from a constant, kept for the life of the program.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Where a constant is, and its size.
pub(super) type Address = (usize, usize);

pub(super) fn address<T: ?Sized>(constant: &'static T) -> Address {
    (std::ptr::from_ref(constant).addr(), size_of_val(constant))
}

/// What all threads have made.
pub(super) struct Shared<T: ?Sized + 'static>(Mutex<FxHashMap<Address, &'static T>>);

impl<T: ?Sized> Shared<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    pub(super) fn get(&self, address: Address, make: impl FnOnce() -> Box<T>) -> &'static T {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = all().get(&address).copied() {
            return known;
        }
        // The lock is let go, since making one thing can ask for another.
        let made = make();
        all().entry(address).or_insert_with(|| Box::leak(made))
    }
}

/// One thread's copy, since a pattern is asked for too often to take a lock. `N` is a power of two.
pub(super) struct Recent<T: ?Sized + 'static, const N: usize>([Slot<T>; N]);

type Slot<T> = Cell<Option<(Address, &'static T)>>;

impl<T: ?Sized, const N: usize> Recent<T, N> {
    pub(super) const fn new() -> Self {
        Self([const { Cell::new(None) }; N])
    }

    #[inline]
    pub(super) fn get(&self, address: Address, fetch: impl FnOnce() -> &'static T) -> &'static T {
        let first = ((address.0 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize;
        for slot in (first..first + 8).map(|at| &self.0[at % N]) {
            match slot.get() {
                Some((known, made)) if known == address => return made,
                Some(_) => {}
                None => {
                    let made = fetch();
                    slot.set(Some((address, made)));
                    return made;
                }
            }
        }
        fetch()
    }
}
