//! An importer with the shipped libraries. The benchmark and the fuzzer use it too.

use std::sync::LazyLock;

use highlander_import::Importer;
use highlander_statblock::{Edition, Library, StatBlock};

static LIBRARIES: LazyLock<[Library; 2]> = LazyLock::new(|| {
    ["2014/library", "2024/library"].map(|own| {
        let mut library = Library::default();
        for file in highlander_data::files_in("library").chain(highlander_data::files_in(own)) {
            library.add(file.text).unwrap();
        }
        library
    })
});

pub(crate) fn importer() -> Importer<'static> {
    Importer::new(&LIBRARIES[0], &LIBRARIES[1], Edition::E2014)
}

/// Whatever `text` is, reading it must not panic, and what it gives must survive being saved. Gives the
/// number of monsters.
pub(crate) fn read_and_save(text: &str) -> usize {
    let monsters: Vec<_> = importer().read(text).into_iter().flatten().collect();
    for monster in &monsters {
        let saved = monster.checked.block().to_toml().unwrap();
        assert_eq!(StatBlock::from_toml(&saved).as_ref(), Ok(monster.checked.block()), "{saved}");
    }
    monsters.len()
}
