//! Reads places from dags.

use isa_dsl::Dag;

use super::scope::Scope;
use crate::model::{Id, MAX_SIZE, Place, PlaceBit};
use crate::read::Result;
use crate::read::vocabulary::dags::{Argument, name_of, operator, quoted};

/// The widest code that `cat` makes.
const MOST_BITS: u8 = 64;

/// The index or count of bits that `argument` gives.
fn bit_number(argument: Argument) -> Option<u8> {
    u8::try_from(argument.0.as_int()?).ok().filter(|&number| number < 64)
}

impl<'a> Scope<'a, '_> {
    pub fn place(&mut self, argument: Argument<'a>) -> Result<Id<Place>> {
        match (name_of(argument), argument.0.as_dag()) {
            (Some(name), _) => self.named_place(name),
            (_, Some(dag)) => self.nested(|scope| scope.dag_place(dag)),
            _ => Err(self.unexpected(argument, "a place")),
        }
    }

    pub fn dag_place(&mut self, dag: Dag<'a>) -> Result<Id<Place>> {
        let place = match (operator(dag), &self.flattened(dag.args())?[..]) {
            ("slice", &[whole, bit]) => self.slice(dag, whole, bit, bit)?,
            ("slice", &[whole, high, low]) => self.slice(dag, whole, high, low)?,
            ("cat", parts) => self.joined(dag, parts)?,
            (name @ ("zeros" | "ones"), &[count]) => {
                let count = bit_number(count).ok_or_else(|| self.misuse(dag))?;
                Place::new(&vec![PlaceBit::Constant(name == "ones"); count.into()])
            }
            ("trailer", []) => self.trailer(4)?,
            ("trailer", &[size]) => match bit_number(size) {
                Some(size @ (1 | 2 | 4 | 8)) => self.trailer(size)?,
                _ => return Err(self.misuse(dag)),
            },
            _ => return Err(self.misuse(dag)),
        };
        Ok(self.builder.bank.places.intern(place))
    }

    fn slice(&mut self, dag: Dag<'a>, whole: Argument<'a>, high: Argument<'a>, low: Argument<'a>) -> Result<Place> {
        let whole = self.place(whole)?;
        let whole = &self.builder.bank.places[whole];
        match (bit_number(high), bit_number(low)) {
            (Some(high), Some(low)) if low <= high && high < whole.width => Ok(whole.slice(low, high - low + 1)),
            _ => Err(self.error(format_args!("{} is not within the {} bits of its place", quoted(dag), whole.width))),
        }
    }

    fn joined(&mut self, dag: Dag<'a>, parts: &[Argument<'a>]) -> Result<Place> {
        let mut joined = Place::default();
        for &part in parts.iter().rev() {
            let part = match part.0.as_int() {
                Some(bit @ (0 | 1)) => Place::new(&[PlaceBit::Constant(bit == 1)]),
                _ => self.place(part).map(|part| self.builder.bank.places[part].clone())?,
            };
            if joined.width + part.width > MOST_BITS {
                return Err(self.error(format_args!("{} has more than {MOST_BITS} bits", quoted(dag))));
            }
            joined.extend(&part);
        }
        Ok(joined)
    }

    /// The `count` bytes after the instruction's fixed part.
    fn trailer(&mut self, count: u8) -> Result<Place> {
        let size = self.size()?;
        if usize::from(size + count) > MAX_SIZE {
            return Err(self.error(format_args!("with its trailer, this format has more than {MAX_SIZE} bytes")));
        }
        Ok(Place::bytes(size, count, self.cx.codec.big_endian))
    }
}
