//! The table of results, printed row by row.

use std::time::Duration;

/// How many differences of one row are shown, on standard error.
const SHOWN: usize = 8;

/// What a row's figure must be.
#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    /// The figure is for information.
    Any,
}

/// Prints rows, and remembers whether they met their goals.
pub struct Table {
    all_met: bool,
}

impl Table {
    pub fn start() -> Self {
        println!("| Work | isagen | Peer | Result | Goal |\n|---|---|---|---|---|");
        Self { all_met: true }
    }

    pub fn all_met(&self) -> bool {
        self.all_met
    }

    /// How many times faster we are.
    pub fn speed(&mut self, work: &str, ours: Duration, theirs: Duration, goal: Goal) {
        self.row(
            work,
            [format!("{ours:.2?}"), format!("{theirs:.2?}")],
            theirs.div_duration_f64(ours),
            "x as fast",
            goal,
        );
    }

    /// The same for our time and theirs on `count` instructions, with the time for each.
    pub fn speed_of_each(&mut self, work: &str, times @ [ours, theirs]: [Duration; 2], count: u64, goal: Goal) {
        let each = times.map(|time| format!("{:.1} ns", time.as_secs_f64() * 1e9 / count as f64));
        self.row(work, each, theirs.div_duration_f64(ours), "x as fast", goal);
    }

    /// Our time as a multiple of theirs.
    pub fn time(&mut self, work: &str, ours: Duration, theirs: Duration, goal: Goal) {
        self.row(
            work,
            [format!("{ours:.2?}"), format!("{theirs:.2?}")],
            ours.div_duration_f64(theirs),
            "x the time",
            goal,
        );
    }

    /// Our memory as a multiple of theirs, or by itself.
    pub fn memory(&mut self, work: &str, ours: u64, theirs: Option<u64>, goal: Goal) {
        let cells =
            [Some(ours), theirs].map(|bytes| bytes.map_or(String::new(), |bytes| format!("{} MiB", bytes >> 20)));
        let (whole, unit) = theirs.map_or((1_000_000_000, " GB"), |theirs| (theirs, "x the memory"));
        self.row(work, cells, ours as f64 / whole as f64, unit, goal);
    }

    /// The percentage of `total` cases that are not among `differences`. No cases at all miss any goal.
    pub fn agreement(&mut self, work: &str, total: usize, differences: &[String], goal: Goal) {
        let same = total.saturating_sub(differences.len());
        self.row(work, [same.to_string(), total.to_string()], same as f64 * 100.0 / total as f64, "%", goal);
        let samples = differences.iter().step_by(differences.len().div_ceil(SHOWN).max(1));
        samples.for_each(|difference| eprintln!("    {difference}"));
    }

    fn row(&mut self, work: &str, [ours, theirs]: [String; 2], figure: f64, unit: &str, goal: Goal) {
        let (is_met, goal) = match goal {
            Goal::AtLeast(bound) => (figure >= bound, format!("at least {bound}")),
            Goal::AtMost(bound) => (figure <= bound, format!("at most {bound}")),
            Goal::Any => (true, String::new()),
        };
        self.all_met &= is_met;
        println!("| {work} | {ours} | {theirs} | {figure:.2}{unit} | {goal}{} |", if is_met { "" } else { ": MISSED" });
    }
}
