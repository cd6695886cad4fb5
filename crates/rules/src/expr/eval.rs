//! Exact evaluation. A result is right or it is a [`Fault`]; nothing wraps.

use std::sync::LazyLock;

use num_integer::Integer;

use super::{Binary, Cond, Expr, Unary};

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The result does not fit in 64 bits.
    #[error("overflow past 2^63")]
    Overflow,
    /// A divisor is zero.
    #[error("division by zero")]
    DivisionByZero,
    /// An argument that must not be negative is.
    #[error("{0} is negative")]
    Negative(&'static str),
    /// `valuation` has no value.
    #[error("valuation(n, p) with n = 0 or p < 2")]
    Valuation,
}

const FIBONACCI: [i64; 93] = {
    let mut numbers = [0; 93];
    numbers[1] = 1;
    let mut n = 2;
    while n < numbers.len() {
        numbers[n] = numbers[n - 1] + numbers[n - 2];
        n += 1;
    }
    numbers
};

/// Whether `n` is prime, decided exactly for all 64-bit numbers.
pub fn is_prime(n: i64) -> bool {
    static SMALL: LazyLock<Vec<bool>> = LazyLock::new(|| {
        let mut prime = vec![true; 1 << 20];
        for p in 2..1 << 10 {
            if prime[p] {
                prime[p * p..]
                    .iter_mut()
                    .step_by(p)
                    .for_each(|multiple| *multiple = false);
            }
        }
        prime
    });
    n >= 2
        && (usize::try_from(n).ok())
            .and_then(|n| SMALL.get(n))
            .copied()
            .unwrap_or_else(|| primal_check::miller_rabin(n as u64))
}

/// Each prime that divides `n`, with its exponent. There is none for `n` below 2.
pub(super) fn prime_factors(n: i64) -> impl Iterator<Item = (i64, u32)> {
    let factors = num_prime::nt_funcs::factorize64(n.max(1) as u64);
    factors
        .into_iter()
        .map(|(prime, power)| (prime as i64, power as u32))
}

/// The positive divisors of `n`, ascending. There is none for `n` below 1.
pub fn divisors(n: i64) -> Vec<i64> {
    let mut all = Vec::from_iter((n > 0).then_some(1));
    for (prime, power) in prime_factors(n) {
        for index in 0..all.len() * power as usize {
            all.push(all[index] * prime);
        }
    }
    all.sort_unstable();
    all
}

/// ⌊a√b⌋ for b ≥ 0, unless a²b passes 2^127.
pub(super) fn times_root(a: i128, b: i128) -> Option<i128> {
    let square = b.checked_mul(a)?.checked_mul(a)?;
    let root = square.isqrt();
    Some(if a < 0 {
        -root - i128::from(root * root < square)
    } else {
        root
    })
}

impl Unary {
    fn on(self, a: &Expr, slots: &[i64]) -> Result<i64, Fault> {
        self.apply(a.eval(slots)?)
    }

    /// The function's value at `a`.
    #[inline]
    pub fn apply(self, a: i64) -> Result<i64, Fault> {
        match self {
            Self::Abs => a.checked_abs().ok_or(Fault::Overflow),
            Self::Isqrt => a
                .checked_isqrt()
                .ok_or(Fault::Negative("the argument of isqrt")),
            Self::Fib if a < 0 => Err(Fault::Negative("the argument of fib")),
            Self::Fib => (usize::try_from(a).ok())
                .and_then(|a| FIBONACCI.get(a).copied())
                .ok_or(Fault::Overflow),
        }
    }
}

impl Binary {
    fn on(self, a: &Expr, b: &Expr, slots: &[i64]) -> Result<i64, Fault> {
        self.apply(a.eval(slots)?, b.eval(slots)?)
    }

    /// The function's value at `a` and `b`.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Fault> {
        let value = match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div if b > 0 => Some(a.div_euclid(b)),
            Self::Mod if b > 0 => Some(a.rem_euclid(b)),
            Self::Div | Self::Mod if b == 0 => return Err(Fault::DivisionByZero),
            Self::Div if b == -1 => a.checked_neg(),
            Self::Mod if b == -1 => Some(0),
            Self::Div => Some(Integer::div_floor(&a, &b)),
            Self::Mod => Some(a.mod_floor(&b)),
            Self::Pow if b < 0 => return Err(Fault::Negative("an exponent")),
            // Past 64 only the parity of an exponent matters: any base but 0, 1 and -1 overflows.
            Self::Pow => a.checked_pow(b.min(64 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok(),
            Self::Xor => Some(a ^ b),
            Self::Bitand => Some(a & b),
            Self::Bitor => Some(a | b),
            Self::Valuation if a == 0 || b < 2 => return Err(Fault::Valuation),
            Self::Valuation => {
                let quotients = std::iter::successors(Some(a), |a| (a % b == 0).then(|| a / b));
                Some(quotients.count() as i64 - 1)
            }
            Self::Root if b < 0 => return Err(Fault::Negative("the argument of sqrt")),
            Self::Root => times_root(a.into(), b.into()).and_then(|it| it.try_into().ok()),
        };
        value.ok_or(Fault::Overflow)
    }
}

impl Expr {
    /// The value when slot i holds `slots[i]`.
    #[inline(always)]
    pub fn eval(&self, slots: &[i64]) -> Result<i64, Fault> {
        // Half of all nodes are leaves, which are not worth a call.
        match self {
            Self::Const(value) => Ok(*value),
            Self::Slot(slot) => Ok(slots[*slot]),
            Self::Unary(op, a) => op.on(a, slots),
            Self::Binary(op, a, b) => op.on(a, b, slots),
            Self::If(test, a, b) => test.choose(a, b, slots),
        }
    }
}

impl Cond {
    fn choose(&self, a: &Expr, b: &Expr, slots: &[i64]) -> Result<i64, Fault> {
        if self.eval(slots)? { a } else { b }.eval(slots)
    }

    /// The truth when slot i holds `slots[i]`.
    pub fn eval(&self, slots: &[i64]) -> Result<bool, Fault> {
        let finds = |parts: &[Self], wanted: bool| {
            for part in parts {
                if part.eval(slots)? == wanted {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        Ok(match self {
            Self::Less(a, b) => a.eval(slots)? < b.eval(slots)?,
            Self::Equal(a, b) => a.eval(slots)? == b.eval(slots)?,
            Self::Prime(a) => is_prime(a.eval(slots)?),
            Self::Among(a, list) => list.binary_search(&a.eval(slots)?).is_ok(),
            Self::Not(inner) => !inner.eval(slots)?,
            Self::All(parts) => !finds(parts, false)?,
            Self::Any(parts) => finds(parts, true)?,
        })
    }
}
