//! Bit diagrams and tables in plain text.

use super::picture::{Cell, Role};

/// The columns that one bit takes, with its border.
const BIT_WIDTH: usize = 3;
const KEYS_IN_A_LINE: usize = 6;

/// The lines of a diagram, a row for each 32-bit word in memory order. `pattern` gives the fixed bits.
pub(super) fn diagram(cells: &[Cell], pattern: &str) -> Vec<String> {
    let (mut lines, mut legend) = (Vec::new(), Vec::new());
    for word in cells.chunk_by(|a, b| a.low / 32 == b.low / 32) {
        let cells = || word.iter().rev().map(|cell| (cell, (cell.high - cell.low + 1) * BIT_WIDTH - 1));
        let ruler = cells().map(|(cell, width)| match (cell.high.to_string(), cell.low.to_string()) {
            (high, low) if cell.role == Role::Opcode && high.len() + low.len() + 4 <= width => {
                format!(" {high}{:^1$}{low}", "op", width - high.len() - low.len())
            }
            (high, low) if high.len() + low.len() < width => format!(" {high:<0$}{low}", width - low.len()),
            (high, _) => format!("{high:>0$}", width + 1),
        });
        let border: String =
            cells().map(|(_, width)| format!("+{}", "-".repeat(width))).chain(["+".to_owned()]).collect();
        let contents = cells().map(|(cell, width)| {
            let mut text = contents(cell, pattern);
            if text.chars().count() > width {
                let key = key(legend.len());
                legend.push(format!("{key}: {}", std::mem::replace(&mut text, key.clone())));
            }
            format!("|{text:^width$}")
        });
        lines.extend([ruler.collect(), border.clone(), contents.chain(["|".to_owned()]).collect(), border]);
    }
    lines.extend(legend.chunks(KEYS_IN_A_LINE).map(|keys| format!(" {}", keys.join("   "))));
    lines
}

fn contents(cell: &Cell, pattern: &str) -> String {
    if !cell.label.is_empty() {
        return cell.label.clone();
    }
    let digits = pattern[pattern.len() - 1 - cell.high..pattern.len() - cell.low].chars();
    digits
        .map(|digit| format!(" {}", if digit == '.' { '0' } else { digit.to_ascii_lowercase() }))
        .collect::<Vec<_>>()
        .join(" ")
}

/// `A` to `Z`, then `AA` and so on: what stands in a cell for a label that does not fit.
fn key(index: usize) -> String {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    (index / 26).checked_sub(1).into_iter().chain([index]).map(letter).collect()
}

/// The rows with their columns aligned. A column that has nothing below its heading is left out.
pub(super) fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> Vec<String> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widest = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        if widest == 0 { 0 } else { widest.max(headings[column].len()) }
    });
    let line = |row: [&str; N]| {
        let columns = row.into_iter().zip(widths).filter(|&(_, width)| width > 0);
        columns.map(|(text, width)| format!("{text:width$}  ")).collect::<String>().trim_end().to_owned()
    };
    let rows = rows.iter().map(|row| row.each_ref().map(String::as_str));
    [headings].into_iter().chain(rows).map(line).filter(|line| !line.is_empty()).collect()
}
