//! The expressions of rule files on integers of any size. `None` stands for a fault, or for a
//! function that is out of reach at this size.

use coldmap_rules::expr::{Binary, Cond, Expr, Unary, is_prime};
use dashu_int::{
    IBig,
    ops::{Abs, BitTest, DivEuclid, Gcd, SquareRoot, UnsignedAbs},
};

/// No power has more bits.
const LONGEST: usize = 1 << 24;

pub(crate) fn number(expr: &Expr, slots: &[IBig]) -> Option<IBig> {
    Some(match expr {
        Expr::Const(value) => (*value).into(),
        Expr::Slot(slot) => slots[*slot].clone(),
        Expr::Unary(op, a) => match (op, number(a, slots)?) {
            (Unary::Abs, a) => a.abs(),
            (Unary::Isqrt, a) => (a >= IBig::ZERO).then(|| a.sqrt())?.into(),
            (Unary::Fib, a) => op.apply(a.try_into().ok()?).ok()?.into(),
        },
        Expr::Binary(op, a, b) => binary(*op, number(a, slots)?, number(b, slots)?)?,
        Expr::If(test, a, b) => number(if truth(test, slots)? { a } else { b }, slots)?,
    })
}

fn binary(op: Binary, a: IBig, b: IBig) -> Option<IBig> {
    let floor = || (!b.is_zero()).then(|| (&a * b.signum()).div_euclid(b.clone().abs()));
    Some(match op {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        Binary::Div => floor()?,
        Binary::Mod => &a - floor()? * &b,
        Binary::Pow => {
            let exponent = usize::try_from(u64::try_from(b).ok()?).unwrap_or(usize::MAX);
            let bits = (&a).unsigned_abs().bit_len().checked_mul(exponent)?;
            (bits <= LONGEST).then(|| a.pow(exponent))?
        }
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::Gcd if a.is_zero() && b.is_zero() => a,
        Binary::Gcd => a.gcd(b).into(),
        Binary::Xor => a ^ b,
        Binary::Bitand => a & b,
        Binary::Bitor => a | b,
        Binary::Valuation => a.unsigned_abs().remove(&b.try_into().ok()?)?.into(),
        Binary::Root => {
            let square = (b >= IBig::ZERO).then(|| &a * &a * b)?;
            let root = IBig::from(square.sqrt());
            match a < IBig::ZERO {
                true => -&root - u8::from(&root * &root < square),
                false => root,
            }
        }
    })
}

pub(crate) fn truth(condition: &Cond, slots: &[IBig]) -> Option<bool> {
    let finds = |parts: &[Cond], wanted: bool| {
        for part in parts {
            if truth(part, slots)? == wanted {
                return Some(true);
            }
        }
        Some(false)
    };
    Some(match condition {
        Cond::Less(a, b) => number(a, slots)? < number(b, slots)?,
        Cond::Equal(a, b) => number(a, slots)? == number(b, slots)?,
        Cond::Prime(a) => is_prime(number(a, slots)?.try_into().ok()?),
        Cond::Among(a, list) => {
            i64::try_from(number(a, slots)?).is_ok_and(|a| list.binary_search(&a).is_ok())
        }
        Cond::Not(inner) => !truth(inner, slots)?,
        Cond::All(parts) => !finds(parts, false)?,
        Cond::Any(parts) => finds(parts, true)?,
    })
}
