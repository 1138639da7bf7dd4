//! Charts, read back by an XML parser.

use highlander_report::{BarChart, LineChart, Series};
use roxmltree::Document;

const MARKUP: &str = "<script>alert('x')</script> & \u{1}co";

fn texts(svg: &Document<'_>) -> Vec<String> {
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).map(|text| text.trim().to_owned()).collect()
}

#[test]
fn names_stay_text_in_every_chart() {
    let line = Series::new(MARKUP, [(1.0, 0.5), (2.0, 0.7)]).band([(0.4, 0.6), (0.6, 0.8)]);
    let charts = [
        (LineChart::new(MARKUP, MARKUP, MARKUP, [line]).to_svg(), 4),
        (BarChart::named(MARKUP, MARKUP, [(MARKUP.to_owned(), 1.0)]).to_svg(), 3),
        (BarChart::histogram(MARKUP, MARKUP, [(1, 1.0)]).to_svg(), 2),
    ];
    for (svg, mentions) in charts {
        let svg = svg.unwrap();
        let svg = Document::parse(&svg).unwrap();
        assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
        assert_eq!(texts(&svg).iter().filter(|text| text.starts_with("<script>alert")).count(), mentions);
    }
}

#[test]
fn a_bar_twice_as_likely_is_twice_as_tall() {
    let svg = BarChart::histogram("", "", [(1, 0.25), (2, 0.5), (3, 0.25)]).to_svg().unwrap();
    let svg = Document::parse(&svg).unwrap();
    let bars = svg.descendants().filter(|node| node.attribute("fill") == Some("#0072B2"));
    let heights: Vec<i32> = bars.map(|bar| bar.attribute("height").unwrap().parse().unwrap()).collect();
    assert_eq!(heights.len(), 3);
    assert!(heights[0] > 100 && (heights[1] - 2 * heights[0]).abs() <= 2, "{heights:?}");
}

#[test]
fn nothing_or_one_point_still_makes_a_chart_and_a_nan_is_refused() {
    let chart =
        |points: &[(f64, f64)]| LineChart::new("", "", "", [Series::new("", points.to_vec())]).to_svg();
    assert!(chart(&[]).is_ok() && chart(&[(3.0, 0.0)]).is_ok());
    assert!(BarChart::named("", "", []).to_svg().is_ok() && BarChart::histogram("", "", []).to_svg().is_ok());
    assert!(chart(&[(1.0, f64::NAN)]).is_err());
}
