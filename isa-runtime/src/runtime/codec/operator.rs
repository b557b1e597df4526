//! Integer operators. None of them can panic.

use super::{low_bits, sign_extend};

/// How many different values other than zero there are.
#[inline(always)]
pub fn distinct(values: &[i64]) -> i64 {
    let mut count = 0;
    for (index, &value) in values.iter().enumerate() {
        count += i64::from(values[..index].iter().fold(value != 0, |is_new, &earlier| is_new & (earlier != value)));
    }
    count
}

/// An operator on two 64-bit integers. Arithmetic wraps, and truth is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// Sum.
    Add,
    /// Difference.
    Sub,
    /// Product.
    Mul,
    /// Quotient, rounded towards zero; 0 for a divisor of 0.
    Div,
    /// Remainder; 0 for a divisor of 0.
    Rem,
    /// The lesser.
    Min,
    /// The greater.
    Max,
    /// Bitwise and.
    BitAnd,
    /// Bitwise or.
    BitOr,
    /// Bitwise exclusive or.
    BitXor,
    /// Shift left.
    Shl,
    /// Shift right, filling with zeros.
    Shr,
    /// Shift right, filling with the sign.
    Sar,
    /// The leading zeros among so many low bits.
    LeadingZeros,
    /// The trailing zeros among so many low bits.
    TrailingZeros,
    /// So many low bits, as a signed number.
    SignExtend,
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less.
    Lt,
    /// Less or equal.
    Le,
    /// Both are true.
    And,
    /// Either is true.
    Or,
}

impl BinaryOp {
    /// Applies the operator.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        let shift = u32::try_from(b).unwrap_or(u32::MAX);
        let width = shift.clamp(1, 64) as u8;
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::Div | Self::Rem if b == 0 => 0,
            Self::Div => a.wrapping_div(b),
            Self::Rem => a.wrapping_rem(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::Shl => a.checked_shl(shift).unwrap_or(0),
            Self::Shr => (a as u64).checked_shr(shift).unwrap_or(0) as i64,
            Self::Sar => a >> shift.min(63),
            Self::LeadingZeros => i64::from((a as u64 & low_bits(width)).leading_zeros()) - 64 + i64::from(width),
            Self::TrailingZeros => a.trailing_zeros().min(width.into()).into(),
            Self::SignExtend => sign_extend(a as u64, width),
            Self::Eq => i64::from(a == b),
            Self::Ne => i64::from(a != b),
            Self::Lt => i64::from(a < b),
            Self::Le => i64::from(a <= b),
            Self::And => i64::from((a != 0) & (b != 0)),
            Self::Or => i64::from((a != 0) | (b != 0)),
        }
    }
}
