//! Maps as people write, save and export them.
#![cfg(test)]

use highlander_ground::{Cover, Light, Plan, Recruit, Space, Square, Terrain, Tile};
use highlander_maps::{BUILT_IN, Map, built_in, draw, read, read_with_starts, write};
use serde_json::{Value, json};

const BRIDGE: &str = include_str!("../../../examples/bridge.map.toml");
const GUIDE: &str = include_str!("../../../docs/game-masters/map-files.md");

fn space(x: i16, y: i16, span: i16) -> Space {
    Space { corner: Square { x, y, z: 0 }, span }
}

/// Two sides, each with its last creature in the back rank.
fn muster(map: &Map, each: usize, span: i16) -> Vec<Space> {
    let recruit = |place| Recruit {
        side: (place / each) as u8,
        span,
        least_span: span,
        is_in_the_back_rank: each > 1 && place % each == each - 1,
        needs_water: false,
    };
    let mut places = Vec::new();
    map.muster(&Vec::from_iter((0..2 * each).map(recruit)), None, &mut places).unwrap();
    places
}

fn vtt(size: f64, walls: &[&[(f64, f64)]], doors: &[[(f64, f64); 2]]) -> String {
    let points =
        |line: &[(f64, f64)]| Value::from_iter(line.iter().map(|(x, y)| json!({"x": x + 7.0, "y": y - 3.0})));
    let file = json!({
        "resolution": {"map_origin": {"x": 7, "y": -3}, "map_size": {"x": size, "y": size}},
        "line_of_sight": Value::from_iter(walls.iter().map(|wall| points(wall))),
        "portals": Value::from_iter(doors.iter().map(|door| json!({"bounds": points(door), "closed": true}))),
    });
    file.to_string()
}

#[test]
fn each_built_in_map_has_two_sides_in_ranks_and_in_sight() {
    assert_eq!(built_in("OPEN").unwrap().size(), None);
    assert!(built_in("pit").is_none());
    for (name, feet) in BUILT_IN[1..].iter().zip([45, 60, 120, 65, 85]) {
        let map = built_in(name).unwrap();
        let [front, back, enemy, their_back] = muster(map, 2, 1)[..] else { unreachable!() };
        assert_eq!((map.name(), 5 * front.gap(enemy)), (*name, feet));
        assert!(back.gap(enemy) > front.gap(enemy) && their_back.gap(front) > front.gap(enemy), "{name}");
        assert_ne!(map.view(back, enemy).cover, Cover::Total, "{name}");
        let (ours, theirs) = (&muster(map, 30, 1)[..30], &muster(map, 30, 1)[30..]);
        assert!(ours.iter().all(|one| theirs.iter().all(|other| one.gap(*other) > 4)), "{name}");
        assert!(*name == "corridor" || muster(map, 1, 4).iter().all(|it| !map.is_in_water(*it)));
        assert_eq!(&read("other", &write(map)).unwrap(), &**map);
    }
}

#[test]
fn the_guide_shows_the_example() {
    assert!(GUIDE.contains(BRIDGE));
}

#[test]
fn a_file_gives_terrain_height_light_walls_and_starts() {
    let map = read("stem", BRIDGE).unwrap();
    assert_eq!((map.name(), map.size(), map.plan().is_earth), ("toll bridge", Some((24, 10)), true));
    let dim = Tile { light: Light::Dim, ..Tile::default() };
    assert_eq!(map.tile(2, 0), Tile { terrain: Terrain::LowWall, height: 3, ..dim });
    assert_eq!(map.tile(4, 9), Tile { has_wall_east: true, has_wall_south: true, ..Tile::default() });
    assert_eq!(map.tile(4, 8), Tile::default());
    assert_eq!(map.plan().starts[0], [(3, 1), (6, 4), (6, 5)]);
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    for text in [
        BRIDGE.replace('\n', "\r\n"),
        format!("\u{feff}{BRIDGE}"),
        BRIDGE.replace('\n', " \t\n\t"),
        BRIDGE.replace("'''", "\"\"\""),
        BRIDGE.replace("'''\n", "\n'''\n\n").replace("= \n", "= "),
        BRIDGE.replace("low wall", "Low-Wall"),
    ] {
        assert_eq!(read("", &text), read("", BRIDGE), "{text}");
    }
}

#[test]
fn a_broken_file_is_told_where_and_why() {
    for (rest, message) in [
        ("map = '''\n...\n..\n'''", "line 4: row 2 has 2 squares, but row 1 has 3"),
        ("map = '''\r\n\r\n...\r\n.?.\r\n'''", "line 5: row 2, column 2: '?' is not one of"),
        ("map = '''...\n. .'''", "line 3: row 2, column 2: a blank"),
        ("map = '''\n...\n ...\n'''", "line 4: row 2 is not indented like row 1"),
        ("map = ''", "line 2: a map is a rectangle"),
        ("map = '..'\nlihgt = 'dim'", "line 3: unknown field `lihgt`"),
        ("map = '..'\nlight = 'dusk'", "line 3: \"dusk\" is not one of: bright, dim, dark"),
        ("map = '..'\nceiling = 12", "line 3: a height is a multiple of 5"),
        ("map = '..'\n[legend]\na = { height = -5 }", "line 4: a height"),
        ("map = '..'\n[legend]\na = { side = 9 }", "line 4: a side is from 1 to 8"),
        ("[legend]\nmap = '..'", "line 3: \"map\" is not one visible character"),
        ("map = '..'\nwalls = ['0,0 1,1']", "slants"),
        ("map = '..'\nwalls = ['0,0 0,2']", "0,2 is off the map"),
        ("map = '..'\nwalls = ['0, 0']", "is not a point"),
        ("map = '1.'\nstarts = ['0,0']", "marks starting places already"),
        ("map = '1#2'", "the sides cannot meet"),
        ("map = '1.3'", "side 2 has no starting place"),
        ("", "missing field `map`"),
    ] {
        let error = read("", &format!("format = 1\n{rest}")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(read("", "format = 2\nnew = 1").unwrap_err().to_string().contains("reads format 1, not 2"));
    for text in ["", "1..2\n....", "map = '..'"] {
        assert!(read("", text).unwrap_err().to_string().contains("format = 1"));
    }
}

#[test]
fn the_largest_and_most_varied_map_survives_being_written() {
    use Terrain::*;
    let tile = |place: usize| Tile {
        terrain: [Floor, Rough, Water, LowWall, Thicket, Tree, Wall][place % 7],
        height: (place % 61) as u8,
        light: [Light::Bright, Light::Dim, Light::Dark][place % 3],
        has_wall_east: place % 5 == 4,
        has_wall_south: place % 11 < 4,
    };
    let plan = Plan {
        name: "it's \"odd\"\n'''\\".to_owned(),
        width: 250,
        tiles: (0..250 * 250).map(tile).collect(),
        starts: vec![vec![(2, 0), (0, 0)], vec![(2, 0)]],
        ceiling: Some(255),
        is_earth: false,
        notes: vec!["é\ttab".to_owned()],
    };
    let map = Map::new(plan).unwrap();
    assert_eq!(read("", &write(&map)).unwrap(), map);
}

#[test]
fn a_ring_of_walls_parts_the_squares_inside_it_from_those_outside() {
    let mut seed = 1_u32;
    let mut half_squares = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from((seed >> 16) % 25) / 2.0 - 2.0
    };
    for _ in 0..300 {
        let mut ring: Vec<_> = (0..5).map(|_| (half_squares(), half_squares())).collect();
        ring.push(ring[0]);
        let map = read("", &vtt(8.0, &[&ring], &[])).unwrap();
        let is_inside = |x: i16, y: i16| {
            let (x, y) = (f64::from(x) + 0.5 + 1e-4, f64::from(y) + 0.5 + 1e-8);
            let crosses = |((ax, ay), (bx, by)): &(&(f64, f64), &(f64, f64))| {
                (*ay < y) != (*by < y) && ax + (y - ay) / (by - ay) * (bx - ax) < x
            };
            ring.iter().zip(&ring[1..]).filter(crosses).count() % 2 == 1
        };
        for (one, other) in (0..7).flat_map(|one| (0..8).map(move |other| (one, other))) {
            assert!(is_inside(one, other) == is_inside(one + 1, other) || map.tile(one, other).has_wall_east);
            assert!(
                is_inside(other, one) == is_inside(other, one + 1) || map.tile(other, one).has_wall_south
            );
        }
    }
}

#[test]
fn a_door_is_open_even_if_it_is_narrow_and_off_the_grid() {
    let walls: [&[_]; 2] = [&[(2.1, -9.0), (2.1, 1.7)], &[(2.1, 2.3), (2.1, 9000.0)]];
    let starts = [vec![(0, 0)], vec![(3, 0)]];
    let map = read_with_starts("hall", &vtt(4.0, &walls, &[[(2.1, 1.7), (2.1, 2.3)]]), &starts).unwrap();
    assert_eq!(draw(&map, &[]), ". .|. .\n. . . .\n. .|. .\n. .|. .\n");
    assert!(map.plan().notes.iter().any(|note| note.contains("doors")));
    assert_eq!(read("", &write(&map)).unwrap(), map);
    let error = read_with_starts("", &vtt(4.0, &walls, &[]), &starts).unwrap_err();
    assert!(error.to_string().starts_with("the starting place 3,0 is walled off"));
}

#[test]
fn a_vtt_file_needs_only_a_size_and_is_bounded() {
    let bare = format!(
        r#"{{"image": "{}", "resolution": {{"map_size": {{"x": 3, "y": 1.5}}}}}}"#,
        "A".repeat(5 << 20)
    );
    assert_eq!(read("", &bare).unwrap().size(), Some((3, 2)));
    for (text, message) in [
        (vtt(1e18, &[], &[]), "1 to 250"),
        (vtt(-1.0, &[], &[]), "1 to 250"),
        (vtt(4.0, &[&[(0.0, 0.0), (1e300, 0.0)]], &[]), "squares from the map"),
        ("{}".to_owned(), "missing field `resolution`"),
    ] {
        assert!(read("", &text).unwrap_err().to_string().contains(message), "{message}");
    }
    assert!(read("", &vtt(4.0, &[&[(-1e6, -1e6), (1e6, 1e6), (1e6, -1e6), (-1e6, 1e6)]], &[])).is_ok());
}

#[test]
#[ignore = "needs ../shared"]
fn exported_maps_start_the_sides_indoors() {
    for (name, size, columns, rows) in [
        ("litch-tomb", (48, 27), 15..47, 4..19),
        ("academy-north-rooms", (32, 10), 20..32, 0..10),
        ("headmasters-quarters", (10, 10), 1..9, 1..9),
        ("uvtt2fgu-sample", (10, 10), 1..9, 1..9),
    ] {
        let path = format!("{}/../../../shared/samples/maps/{name}.dd2vtt", env!("CARGO_MANIFEST_DIR"));
        let map = read(name, &std::fs::read_to_string(path).unwrap()).unwrap();
        assert_eq!((map.size(), &read("", &write(&map)).unwrap()), (Some(size), &map));
        for Space { corner, .. } in muster(&map, 1, 1) {
            assert!(columns.contains(&corner.x) && rows.contains(&corner.y), "{name} {corner:?}");
        }
    }
}

#[test]
fn a_picture_of_open_ground_folds_what_is_empty() {
    let picture = draw(&Map::open(), &[('O', space(-1, 0, 2)), ('a', space(121, 40, 1))]);
    let expected = "\
. . . . <590 ft> . . .
. O O .          . . .
. O O .          . . .
. . . .          . . .
<180 ft>
. . . .          . . .
. . . .          . a .
. . . .          . . .
";
    assert_eq!(picture, expected);
}

#[test]
fn a_picture_of_a_large_map_is_cropped_and_never_too_wide() {
    let map = read("", &vtt(250.0, &[], &[])).unwrap();
    assert_eq!(draw(&map, &[('a', space(100, 249, 1))]).lines().count(), 6);
    for (count, step) in [(2, 240), (8, 30), (200, 1)] {
        let tokens: Vec<_> = (0..count).map(|it| ('a', space(it * step, 9, 1))).collect();
        let picture = draw(&map, &tokens);
        assert!(picture.lines().all(|line| line.len() <= 100), "{picture}");
        assert!(picture.contains("left out") || picture.matches('a').count() == count as usize);
    }
}
