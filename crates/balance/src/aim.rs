//! How dangerous a fight should be, and which way one misses that.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use highlander_sim::odds::{Chance, Difficulty, PartyRisk, XpBudget};

/// The chance that someone dies, written `10%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Risk(pub(crate) f64);

impl FromStr for Risk {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let percent = text.trim().strip_suffix('%').and_then(|it| it.trim().parse::<f64>().ok());
        let percent = percent.filter(|it| (1.0..=99.0).contains(it));
        percent.map(|it| Self(it / 100.0)).ok_or("write a chance from `1%` to `99%`")
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    Verdict(Difficulty),
    Death(Risk),
}

/// The chances that an aim is about, each read at the same end of its interval or at its rate.
struct Danger {
    drops: f64,
    loss: f64,
    death: f64,
}

impl Danger {
    fn of(risk: &PartyRisk, read: fn(Chance) -> f64) -> Self {
        let drops = read(risk.someone_drops).max(read(risk.driven_off));
        Self { drops, loss: read(risk.any_loss), death: read(risk.someone_dies) }
    }

    /// At the least, as measured, and at the most.
    fn spread(risk: &PartyRisk) -> [Self; 3] {
        [Self::of(risk, |it| it.ci95[0]), Self::of(risk, |it| it.rate), Self::of(risk, |it| it.ci95[1])]
    }
}

impl Aim {
    /// The search keeps to the middle of a verdict, so that other dice give it too, and clear of the walkover
    /// and the massacre.
    fn place(self, Danger { drops, loss, death }: &Danger) -> Ordering {
        let (is_easy, is_hard) = match self {
            Self::Verdict(Difficulty::Low) => (*drops < 0.04, *drops > 0.21 || *loss > 0.006),
            Self::Verdict(Difficulty::Moderate) => (*drops < 0.3 && *loss < 0.015, *loss > 0.04),
            Self::Verdict(Difficulty::High) => (*loss < 0.07, *loss > 0.21),
            Self::Verdict(Difficulty::Deadly) => (*loss < 0.29, *loss > 0.6),
            Self::Death(Risk(chance)) => (*death < chance - leeway(chance), *death > chance + leeway(chance)),
        };
        if is_hard {
            Ordering::Greater
        } else if is_easy {
            Ordering::Less
        } else {
            Ordering::Equal
        }
    }

    /// Whether a fight is too easy or too hard, as measured.
    pub(crate) fn judge(self, risk: &PartyRisk) -> Ordering {
        self.place(&Danger::of(risk, |it| it.rate))
    }

    /// More runs are unlikely to change what [`Aim::judge`] says.
    pub(crate) fn is_settled(self, risk: &PartyRisk) -> bool {
        let [least, _, most] = Danger::spread(risk);
        self.place(&least) == self.place(&most)
    }

    /// A verdict must hold at both ends of its intervals.
    pub(crate) fn is_met(self, risk: &PartyRisk) -> bool {
        match self {
            Self::Verdict(verdict) => {
                Danger::spread(risk).iter().all(|it| Difficulty::of_risk(it.drops, it.loss) == verdict)
            }
            Self::Death(_) => self.judge(risk).is_eq(),
        }
    }

    /// How far off a fight is, in log odds.
    pub(crate) fn miss(self, risk: &PartyRisk) -> f64 {
        let odds = |chance: f64| ((chance + 0.005) / (1.005 - chance)).ln();
        let Danger { drops, loss, death } = Danger::of(risk, |it| it.rate);
        let (measured, wanted) = match self {
            Self::Verdict(Difficulty::Low) => (drops, 0.12),
            Self::Verdict(Difficulty::Moderate) => (loss, 0.025),
            Self::Verdict(Difficulty::High) => (loss, 0.13),
            Self::Verdict(Difficulty::Deadly) => (loss, 0.42),
            Self::Death(Risk(chance)) => (death, chance),
        };
        // Of fights that cost nobody, the one in which someone drops is the nearer.
        (odds(measured) - odds(wanted)).abs() - if measured < wanted { drops / 10.0 } else { 0.0 }
    }

    /// The XP of the first encounters to try.
    pub(crate) fn first_guess(self, budget: XpBudget) -> f64 {
        match self {
            Self::Verdict(Difficulty::Low) => budget.moderate.into(),
            Self::Verdict(Difficulty::Moderate) => budget.high.into(),
            _ => 1.5 * f64::from(budget.high),
        }
    }
}

/// A quarter of the chance, or of its opposite, and from one point to five.
fn leeway(chance: f64) -> f64 {
    (chance.min(1.0 - chance) / 4.0).clamp(0.01, 0.05).min(chance.min(1.0 - chance) / 2.0)
}

/// What follows "encounters".
impl Display for Aim {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Verdict(verdict) => write!(f, "our verdict is {verdict}"),
            Self::Death(Risk(chance)) => {
                let [low, high] =
                    [-1.0, 1.0].map(|sign| (1000.0 * (chance + sign * leeway(chance))).round() / 10.0);
                write!(f, "someone dies in {low}% to {high}% of fights")
            }
        }
    }
}
