use askfirst_mcp::json::{Error, canonical, elements, members, unquote, verify};
use askfirst_mcp::message::{Message, salvage_id};
use askfirst_mcp::{Object, Raw};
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
    let alphabet = [
        '"', '"', '\\', 'a', 'b', ' ', '{', ']', ',', '\n', '\u{1}', 'é', '😀', '/',
    ];
    let alphabet = if random.random() {
        &alphabet[..]
    } else {
        &['"', 'a', 'b', 'c']
    };
    let longest = *[3, 3, 200].choose(random).unwrap();
    (0..random.random_range(0..longest))
        .map(|_| *alphabet.choose(random).unwrap())
        .collect()
}

fn value(random: &mut StdRng, depth: u32) -> Value {
    let count = random.random_range(0..4);
    match random.random_range(0..if depth == 0 { 4 } else { 7 }) {
        0 => [json!(null), json!(true), json!(-0.5), json!(1e21), json!(0)]
            .choose(random)
            .unwrap()
            .clone(),
        1 => json!(random.random::<i64>()),
        2 | 3 => json!(text(random)),
        4 => (0..count).map(|_| value(random, depth - 1)).collect(),
        _ => (0..count)
            .map(|_| (text(random), value(random, depth - 1)))
            .collect(),
    }
}

/// The same value with other white space, key order and escapes.
fn respell(value: &Value, random: &mut StdRng) -> String {
    match value {
        Value::String(text) if random.random() => {
            format!(
                "\"{}\"",
                text.encode_utf16()
                    .map(|unit| format!("\\u{unit:04X}"))
                    .collect::<String>()
            )
        }
        Value::Array(items) => {
            format!(
                "[ {}]",
                items
                    .iter()
                    .map(|it| respell(it, random))
                    .collect::<Vec<_>>()
                    .join("\t,")
            )
        }
        Value::Object(map) => {
            let member =
                |(key, it)| format!("{} :{}", respell(&json!(key), random), respell(it, random));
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
            Value::Object(_) => members(&spelled)
                .unwrap()
                .into_iter()
                .map(|(key, it)| (key, parse(it)))
                .collect(),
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
        let message =
            json!({"id": 1, "method": "m", "params": {"a": value(&mut random, 2), "n": -10.25}});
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
            assert_eq!(
                ours.is_ok(),
                serde_json::from_str::<&RawValue>(&damaged).is_ok(),
                "{damaged}"
            );
        }
        refused += usize::from(ours.is_err());
        // The lenient readers may answer anything, but must answer.
        let _ = (
            Message::parse(&Raw::from(damaged.clone())),
            salvage_id(damaged.as_bytes(), damaged.as_bytes()),
        );
    }
    assert!(refused > 0);
}

#[test]
fn an_envelope_is_read_as_serde_reads_it() {
    let parse = |raw: &Raw| serde_json::from_str::<Value>(raw.as_str()).unwrap();
    let object = |it: &Object| {
        it.iter()
            .map(|(key, raw)| (key, parse(raw)))
            .collect::<Value>()
    };
    let mut kinds = [0; 4];
    for mut random in rounds() {
        let likely = [
            ("id", json!("a\"")),
            ("method", json!("m/é")),
            ("params", json!({})),
            ("result", json!({})),
        ];
        let mut message = json!({});
        for (key, mut member) in likely
            .into_iter()
            .chain([("error", json!({})), ("other", json!({"id": 1}))])
        {
            match (random.random_range(0..4), &mut member) {
                (0, _) => continue,
                (1, _) => member = value(&mut random, 1),
                (_, Value::Object(map)) => {
                    drop(map.insert(text(&mut random), value(&mut random, 2)))
                }
                _ => {}
            }
            message[key] = member;
        }
        let spelled = respell(&message, &mut random);
        let (id, method, params) = (message.get("id"), &message["method"], &message["params"]);
        let given_params = if params.is_null() { &json!({}) } else { params };
        let has_id = id.is_some_and(|id| id.is_string() || id.is_number());
        let kind = match Message::parse(&Raw::from(spelled.clone())) {
            Ok(Message::Request {
                id: ours,
                method: name,
                params,
            }) => {
                assert!(has_id, "{spelled}");
                assert_eq!(
                    (Some(&parse(&ours)), &json!(name), &object(&params)),
                    (id, method, given_params)
                );
                0
            }
            Ok(Message::Notification {
                method: name,
                params,
            }) => {
                assert_eq!(
                    (None, &json!(name), &object(&params)),
                    (id, method, given_params)
                );
                1
            }
            Ok(Message::Response { id: ours, answer }) => {
                assert_eq!((&parse(&ours), method), (&message["id"], &Value::Null));
                match answer {
                    Ok(reply) => {
                        assert_eq!(
                            (&parse(reply.raw()), &message["error"]),
                            (&message["result"], &Value::Null)
                        );
                        assert_eq!(object(reply.members()), message["result"]);
                    }
                    Err(error) => assert_eq!(parse(&error), message["error"]),
                }
                2
            }
            Err(_) => {
                let is_request =
                    method.is_string() && given_params.is_object() && (has_id || id.is_none());
                let is_response = method.is_null()
                    && (message["result"].is_object() || !message["error"].is_null());
                assert!(!is_request && !is_response, "{spelled}");
                3
            }
        };
        kinds[kind] += 1;

        // An id from the start of a message that was cut anywhere is the message's own.
        let head = &spelled.as_bytes()[..random.random_range(0..=spelled.len())];
        assert!(
            salvage_id(head, &[]).is_none_or(|salvaged| Some(&parse(&salvaged)) == id),
            "{spelled}"
        );
    }
    assert!(!kinds.contains(&0), "{kinds:?}");
}
