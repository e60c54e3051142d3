use askfirst_mcp::Raw;
use askfirst_mcp::json::{Error, canonical, elements, members, unquote, verify};
use askfirst_mcp::message::{Message, salvage_id};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// Set FUZZ_ROUNDS for a longer run.
fn rounds() -> impl Iterator<Item = StdRng> {
    let count = std::env::var("FUZZ_ROUNDS").map_or(2000, |count| count.parse().unwrap());
    (0..count).map(StdRng::seed_from_u64)
}

fn text(random: &mut StdRng) -> String {
    let alphabet = ['"', '"', '\\', 'a', 'b', ' ', '{', ']', ',', '\n', '\u{1}', 'é', '😀', '/'];
    let alphabet = if random.random() { &alphabet[..] } else { &['"', 'a', 'b', 'c'] };
    let longest = *[3, 3, 200].choose(random).unwrap();
    (0..random.random_range(0..longest)).map(|_| *alphabet.choose(random).unwrap()).collect()
}

fn value(random: &mut StdRng, depth: u32) -> Value {
    let count = random.random_range(0..4);
    match random.random_range(0..if depth == 0 { 4 } else { 7 }) {
        0 => [json!(null), json!(true), json!(-0.5), json!(1e21), json!(0)].choose(random).unwrap().clone(),
        1 => json!(random.random::<i64>()),
        2 | 3 => json!(text(random)),
        4 => (0..count).map(|_| value(random, depth - 1)).collect(),
        _ => (0..count).map(|_| (text(random), value(random, depth - 1))).collect(),
    }
}

/// The same value with other white space, key order and escapes.
fn respell(value: &Value, random: &mut StdRng) -> String {
    match value {
        Value::String(text) if random.random() => {
            format!("\"{}\"", text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect::<String>())
        }
        Value::Array(items) => {
            format!("[ {}]", items.iter().map(|it| respell(it, random)).collect::<Vec<_>>().join("\t,"))
        }
        Value::Object(map) => {
            let member = |(key, it)| format!("{} :{}", respell(&json!(key), random), respell(it, random));
            let mut members: Vec<_> = map.iter().map(member).collect();
            members.shuffle(random);
            format!("{{{}\r\n}}", members.join(", "))
        }
        _ => value.to_string(),
    }
}

#[test]
fn valid_json_is_read_as_serde_reads_it() {
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    for mut random in rounds() {
        let value = value(&mut random, 3);
        let spelled = respell(&value, &mut random);
        assert_eq!(verify(&spelled, 8), Ok(()), "{spelled}");
        let canonical_text = canonical(&spelled).unwrap();
        assert_eq!(parse(&canonical_text), value);
        assert_eq!(canonical(&value.to_string()).unwrap(), canonical_text);
        let pieced: Value = match &value {
            Value::Object(_) => members(&spelled).unwrap().into_iter().map(|(key, it)| (key, parse(it))).collect(),
            Value::Array(_) => elements(&spelled).unwrap().into_iter().map(parse).collect(),
            Value::String(_) => json!(unquote(&spelled)),
            _ => continue,
        };
        assert_eq!(pieced, value);
    }
}

#[test]
fn damaged_json_is_refused_exactly_when_serde_refuses_it() {
    let mut refused = 0;
    for mut random in rounds() {
        let message = json!({"id": 1, "method": "m", "params": {"a": value(&mut random, 2), "n": -10.25}});
        let mut characters: Vec<char> = respell(&message, &mut random).chars().collect();
        let at = random.random_range(0..characters.len());
        let stray = *b"\"\\{}[],:0-+.eu \n\0".choose(&mut random).unwrap() as char;
        match random.random_range(0..3) {
            0 => drop(characters.remove(at)),
            1 => characters.insert(at, stray),
            _ => characters[at] = stray,
        }
        let damaged: String = characters.into_iter().collect();
        let ours = verify(&damaged, 64);
        if !matches!(ours, Err(Error::DuplicateKey(_))) {
            assert_eq!(ours.is_ok(), serde_json::from_str::<&RawValue>(&damaged).is_ok(), "{damaged}");
        }
        refused += usize::from(ours.is_err());
        // The lenient readers may answer anything, but must answer.
        let _ = (Message::parse(&Raw::from(damaged.clone())), salvage_id(damaged.as_bytes(), damaged.as_bytes()));
    }
    assert!(refused > 0);
}
