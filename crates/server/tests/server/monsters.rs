//! `/monsters`.

use crate::client::Service;

#[test]
fn each_edition_has_its_own_monsters() {
    let service = Service::start();
    let troll = |path| {
        let monsters = service.get(path).json();
        monsters.as_array().unwrap().iter().find(|monster| monster["slug"] == "troll").unwrap().clone()
    };
    assert_eq!(troll("/monsters")["hit_points"], 84);
    assert_eq!(troll("/monsters?edition=2024")["hit_points"], 94);
    let detail = service.get("/monsters?edition=1974").problem(400);
    assert!(detail.contains("`edition`") && detail.contains("2024"), "{detail}");
}

#[test]
fn a_monster_is_found_by_slug_or_name_and_a_miss_suggests_the_nearest() {
    let service = Service::start();
    assert_eq!(service.get("/monsters/Adult%20Red%20Dragon").json()["armor_class"], 19);
    assert!(service.get("/monsters/trol").problem(404).contains("`troll`"));
}
