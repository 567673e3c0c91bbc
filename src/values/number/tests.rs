use super::{compare, get_key, scan_plain, scan_short_plain, to_double};
use crate::core::batch::{Span, Text};

#[test]
fn doubles_of_any_length_are_the_nearest() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..50_000 {
        let mut number = String::from_iter((0..random.usize(1..20)).map(|_| random.digit(10)));
        match random.usize(..number.len()) {
            0 => {}
            dot => number.insert(dot, '.'),
        }
        number.insert_str(0, ["", "-"][random.usize(..2)]);
        let double = to_double(&Text::from(format!("{number}.9").as_bytes()), Span::new(0, number.len()));
        assert_eq!(double.to_bits(), number.parse::<f64>().unwrap().to_bits(), "{number}");
    }
}

#[test]
fn doubles_order_and_keys_agree_with_the_standard_library() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut number = || {
        let mut digits = |most| String::from_iter((0..random.usize(1..=most)).map(|_| random.digit(4)));
        let (whole, fraction) = (digits(5), digits(5));
        [format!("-{whole}"), format!("{whole}.{fraction}"), format!("-{whole}.{fraction}e-1"), whole]
            [random.usize(..4)]
        .clone()
    };
    for _ in 0..20_000 {
        let (one, other) = (number(), number());
        let (a, b): (f64, f64) = (one.parse().unwrap(), other.parse().unwrap());
        let followed = Text::from(format!("{one}.9").as_bytes());
        assert_eq!(to_double(&followed, Span::new(0, one.len())).to_bits(), a.to_bits(), "{one}");
        assert_eq!(compare(one.as_bytes(), other.as_bytes()), a.partial_cmp(&b), "{one} {other}");
        assert_eq!(get_key(one.as_bytes()) == get_key(other.as_bytes()), a == b, "{one} {other}");
    }
}

#[test]
fn plain_numbers_are_recognised_singly_and_in_eights() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..2000 {
        let mut text = Text::default();
        let mut cell = || {
            Vec::from_iter(
                (0..random.usize(..18) % random.usize(1..18)).map(|_| b"00112345-..,:/"[random.usize(..14)]),
            )
        };
        let cells = Vec::from_iter((0..64).map(|_| text.push(&cell())));
        let short = scan_short_plain(&text, &cells, Some(b'.'));
        for (at, &cell) in cells.iter().enumerate() {
            let typed = str::from_utf8(text.get(cell)).unwrap();
            let parts: Vec<_> = typed.strip_prefix('-').unwrap_or(typed).split('.').collect();
            let is_plain = parts.len() <= 2
                && parts
                    .iter()
                    .all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()));
            assert_eq!(
                scan_plain(&text, cell, b'.'),
                (is_plain && typed.len() < 16).then(|| typed.find('.').unwrap_or(typed.len())),
                "{typed}"
            );
            let [found, traits @ ..] =
                [short.found, short.with_mark, short.negative, short.padded].map(|mask| mask >> at & 1 == 1);
            assert_eq!(found, is_plain && typed.len() <= 8, "{typed}");
            assert!(
                !found
                    || traits
                        == [
                            parts.len() == 2,
                            typed.starts_with('-'),
                            parts[0].len() > 1 && parts[0].starts_with('0')
                        ],
                "{typed}"
            );
        }
    }
}
