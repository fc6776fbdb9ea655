//! Parsing, and the digits that printing starts from.

use typein_decimal::{Decimal, Error, Format, Ti8x};

use crate::reference::{EXACT, assert_fits, big, check, number};

type Number = Decimal<Ti8x>;

#[test]
fn parsing_stops_where_the_number_does() {
    for (text, value, length) in
        [("12AB", "12", 2), ("-.5.5", "-0.5", 3), ("1.E+2X", "100", 5), ("7ELSE", "7", 1), ("7E-", "7", 1)]
    {
        let (parsed, read) = Number::parse_prefix(text.as_bytes()).unwrap();
        assert_eq!((parsed.unwrap().to_string().as_str(), read), (value, length));
        assert_eq!(text.parse::<Number>(), Err(Error::Domain));
    }
    for text in ["", ".", "-", "E5", " 1", "--1"] {
        assert_eq!(Number::parse_prefix(text.as_bytes()), None);
    }
}

#[test]
fn digits_and_exponents_may_be_of_any_length() {
    let zeros = "0".repeat(500);
    assert_eq!(format!("1{zeros}E-500").parse(), Ok(Number::ONE));
    assert_eq!(format!("{zeros}.{zeros}1E501").parse(), Ok(Number::ONE));
    assert_eq!(format!("1E1{zeros}").parse::<Number>(), Err(Error::Overflow));
    assert_eq!(format!(".1E-1{zeros}").parse(), Ok(Number::ZERO));
    assert_eq!(format!("0E1{zeros}").parse(), Ok(Number::ZERO));
}

#[test]
fn digits_spell_the_number_out() {
    for (text, significant, exponent, whole, fraction) in [
        ("0", "0", 0, "0", ""),
        ("1200", "12", 3, "1200", ""),
        ("-12.5", "125", 1, "12", "5"),
        (".0025", "25", -3, "", "0025"),
        ("1E20", "1", 20, "100000000000000000000", ""),
    ] {
        let digits = number::<Ti8x>(text).digits();
        assert_eq!((digits.as_str(), digits.exponent()), (significant, exponent));
        assert_eq!(digits.whole().collect::<String>(), whole);
        assert_eq!(digits.fraction().collect::<String>(), fraction);
    }
}

#[test]
fn digits_round_past_the_largest_number_and_down_to_plain_zero() {
    let digits = Number::MAX.digits().round_significant(10);
    assert_eq!((digits.as_str(), digits.exponent()), ("1", 100));
    assert_eq!(number::<Ti8x>("-.004").digits().round_places(2), Number::ZERO.digits());
}

fn parsing_matches_the_reference<F: Format>() {
    check("-?([0-9]{1,20}|9{8,20})\\.([0-9]{1,20}|0{1,20}5)(E-?1?[0-9]{1,2})?", |text| {
        assert_fits(text.parse::<Decimal<F>>(), big(&text, EXACT), F::ROUNDING);
    });
}

in_every_format!(parsing_matches_the_reference);
