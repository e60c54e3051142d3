use askfirst_gate::internal::{for_log, mask_json, mask_text, pretty_json as pretty, visible_line};
use askfirst_mcp::json::canonical;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::value::RawValue;

const KEY: &str = "ghp_0123456789abcdefghijSECRET";

/// Pieces of the inside of a JSON string, between bars.
const PIECES: &str = r#"\"|\\|\\\"|\n|\u0000|\ud83d|\udc00|\u202e|é|😀| |:|,|{|]|=|@|//|'|--|a|token|Bearer |PRIVATE KEY-----|; rm x"#;

fn string(random: &mut StdRng) -> String {
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let count = if random.random_bool(0.01) {
        3000
    } else {
        random.random_range(0..8)
    };
    let text: String = (0..count)
        .map(|_| *pieces.choose(random).unwrap())
        .collect();
    if random.random_bool(0.2) {
        format!("\" {KEY} {text}\"")
    } else {
        format!("\"{text}\"")
    }
}

/// Valid JSON, in which each secret has the word `SECRET`.
fn json(random: &mut StdRng, depth: u32) -> String {
    let (count, space) = (
        random.random_range(0..4),
        *["", " ", "\r\n\t"].choose(random).unwrap(),
    );
    let member = |n: u32, random: &mut StdRng| match random.random_range(0..6) {
        0 => format!(r#""{n} password"{space}:{space}"SECRET""#),
        1 => format!(
            r#""{n} t\u006fken":[{},{{"a":"SECRET"}},"SECRET"]"#,
            json(random, 0)
        ),
        _ => format!(r#""{n}\":,\\"{space}:{}"#, json(random, depth - 1)),
    };
    match random.random_range(0..if depth == 0 { 3 } else { 7 }) {
        0 => (*["null", "true", "-0.50", "1E+400", "9007199254740993"]
            .choose(random)
            .unwrap())
        .to_owned(),
        1 | 2 => string(random),
        3 => format!(
            "[{space}{}]",
            (0..count)
                .map(|_| json(random, depth - 1))
                .collect::<Vec<_>>()
                .join(" ,")
        ),
        _ => format!(
            "{{{}{space}}}",
            (0..count)
                .map(|n| member(n, random))
                .collect::<Vec<_>>()
                .join(",")
        ),
    }
}

fn documents() -> impl Iterator<Item = String> {
    crate::seeds(1500).map(|seed| json(&mut StdRng::seed_from_u64(seed), 3))
}

#[test]
fn masking_gives_valid_json_without_its_secrets() {
    for json in documents() {
        let logged = for_log(&RawValue::from_string(json.clone()).unwrap()).expect(&json);
        assert!(logged.get().len() <= 16 * 1024, "{json}");
        for masked in [mask_json(&json), logged.to_string()] {
            assert!(
                serde_json::from_str::<&RawValue>(&masked).is_ok(),
                "{json}\n{masked}"
            );
            assert!(!masked.contains("SECRET"), "{json}\n{masked}");
        }
    }
}

#[test]
fn laying_out_changes_only_white_space() {
    for json in documents() {
        assert_eq!(canonical(&pretty(&json)), canonical(&json), "{json}");
    }
}

#[test]
fn what_is_shown_of_a_text_hides_no_command_and_holds_no_control() {
    for seed in crate::seeds(3000) {
        let json = string(&mut StdRng::seed_from_u64(seed));
        let text = askfirst_mcp::json::unquote(&json).unwrap();
        let shown = visible_line(&mask_text(&text)).into_owned();
        assert_eq!(
            shown.matches("; rm ").count(),
            text.matches("; rm ").count(),
            "{json}\n{shown}"
        );
        assert!(!shown.contains(['\0', '\n', '\u{202e}']), "{json}");
    }
}

#[test]
fn half_a_surrogate_pair_or_an_escaped_name_does_not_let_a_secret_through() {
    assert_eq!(
        mask_json(&format!(r#"["{KEY} \ud83d"]"#)),
        "[\"[masked] \u{fffd}\"]"
    );
    assert_eq!(
        mask_json(r#"{"t\u006fken":1}"#),
        r#"{"t\u006fken":"[masked]"}"#
    );
}

#[test]
fn the_start_of_a_private_key_hides_its_lines_and_no_command() {
    let (start, line) = ("-----BEGIN PRIVATE KEY-----", "Ab1+".repeat(16));
    assert_eq!(
        mask_text(&format!("{start}\n{line}\r\n{line}\nrm x")),
        format!("{start}\n[masked]\r\n[masked]\nrm x")
    );
    assert_eq!(
        mask_text("echo PRIVATE KEY-----\nrm x"),
        "echo PRIVATE KEY-----\nrm x"
    );
}

#[test]
fn secrets_are_masked_in_the_forms_that_people_type() {
    let own = format!("askfirst_key_{}", "5e".repeat(32));
    let link = format!("askfirst_link_{}", "5e".repeat(32));
    let cases = [
        (format!("curl -H 'X: {own}' x"), "curl -H 'X: [masked]' x"),
        (format!("rm x{own}"), "rm x[masked]"),
        (
            format!("open http://gate/#sign-in={link}"),
            "open http://gate/#sign-in=[masked]",
        ),
        (
            format!("git clone https://{KEY}@host/a"),
            "git clone https://[masked]@host/a",
        ),
    ];
    for (text, shown) in cases {
        assert_eq!(mask_text(&text), shown);
    }
    let cases = [
        (
            "curl -H 'Authorization: token abc' x",
            "curl -H 'Authorization: token [masked]' x",
        ),
        (
            "Authorization: Bearer abc",
            "Authorization: Bearer [masked]",
        ),
        ("curl -u a:b x", "curl -u a:[masked] x"),
        ("curl -u key: x", "curl -u [masked]: x"),
        (
            "-H 'Authorization: Api-Token abc' x",
            "-H 'Authorization: [masked]' x",
        ),
        ("-H 'Cookie: a=b; c=d' x", "-H 'Cookie: [masked]' x"),
        ("-H 'X-Token:abc' x", "-H 'X-Token:[masked]' x"),
        (
            r#"-d "{\"password\":\"a b\"}" x"#,
            r#"-d "{\"password\":\"[masked]\"}" x"#,
        ),
        (
            r#"ssh h "PGPASSWORD=\"a\" psql""#,
            r#"ssh h "PGPASSWORD=\"[masked]\" psql""#,
        ),
        (
            "# don't\nPGPASSWORD='a b' psql",
            "# don't\nPGPASSWORD='[masked]' psql",
        ),
        ("PGPASSWORD=$'a b' psql", "PGPASSWORD=$'[masked]' psql"),
        ("PGPASSWORD=a\\ b psql", "PGPASSWORD=[masked] psql"),
        ("PGPASSWORD='.a b' psql", "PGPASSWORD='[masked]' psql"),
        ("SECRET_KEY=/x9Qz7Lm2Rt5Vb8N aws", "SECRET_KEY=[masked] aws"),
        ("password:\tabc", "password:\t[masked]"),
        (
            "psql postgres://a@b.c:pw@host",
            "psql postgres://a@b.c:[masked]@host",
        ),
        ("mv a b # password=abc", "mv a b # password=[masked]"),
        ("curl -sSu 'a:b c' x", "curl -sSu 'a:[masked]' x"),
        (
            "curl 'x?a&b' --user=a:p@ss",
            "curl 'x?a&b' --user=a:[masked]",
        ),
        ("curl \\\n  -ua:b x", "curl \\\n  -ua:[masked] x"),
        ("PGPASSWORD='a b' psql", "PGPASSWORD='[masked]' psql"),
        ("PGPASSWORD=\"a b\" psql", "PGPASSWORD=\"[masked]\" psql"),
        ("PGPASSWORD='$p;w@d' psql", "PGPASSWORD='[masked]' psql"),
        ("PGPASSWORD=p@ss:word; psql", "PGPASSWORD=[masked]; psql"),
        ("mysql -u root -phunter2 db", "mysql -u root -p[masked] db"),
        (
            "sshpass -p hunter2 ssh -p 22 x",
            "sshpass -p [masked] ssh -p 22 x",
        ),
        (
            "psql postgres://a:p*w@host/db",
            "psql postgres://a:[masked]@host/db",
        ),
        (
            "tool --api-key abc --force",
            "tool --api-key [masked] --force",
        ),
        (
            r#"-d '{"password": "a b", "n": 1}'"#,
            r#"-d '{"password": "[masked]", "n": 1}'"#,
        ),
        (
            "CREATE USER a PASSWORD 'b c'; DROP TABLE t",
            "CREATE USER a PASSWORD '[masked]'; DROP TABLE t",
        ),
    ];
    for (text, shown) in cases {
        assert_eq!(mask_text(text), shown);
    }
    assert_eq!(
        mask_json(r#"["curl","-u","a:b","x"]"#),
        r#"["curl","-u","a:[masked]","x"]"#
    );
    assert_eq!(
        mask_json(r#"["tool","--token","abc"]"#),
        r#"["tool","--token","[masked]"]"#
    );
}

#[test]
fn a_mask_hides_no_path_and_no_command() {
    for text in [
        "rm -rf hf_cache/models/../../../thesis",
        "cp -r hf_cache/models/../../../thesis x",
        "cd sk-learn-experiments-2024",
        "rm -rf password: thesis",
        "bash -c 'rm -rf hf_0123456789abcdefghij'",
        "find hf_models_Llama3_finetuned -delete",
        "aws s3 rm --recursive s3://b/hf_models_Llama3_finetuned",
        "dropdb --no-password production",
        "kubectl delete secret 'prod-db'",
        "git push -f origin fix-token:main",
        "npm run db:reset-password:production",
        "DELETE FROM sessions WHERE token = token",
        "CREDENTIALS=/home/dev/gcloud/key.json deploy",
        "sudo rm -rf Bearer important-project",
        "gh auth login --with-token --force",
        "docker run -u 1000:1000 image",
        "mysql -p db; find . -print",
        "TOKEN= rm x",
        "env 'PASSWORD=' rm -rf x ''",
        "echo 'password='; rm x; echo ''",
        "PASSWORD=\"$(rm x)\" psql",
        "cat token=../../secret",
        "curl http://host:8080/a@b",
        "use token::Kind;",
    ] {
        assert_eq!(mask_text(text), text);
    }
    assert_eq!(
        mask_text(&format!("cp -r {KEY}/../../thesis x")),
        "cp -r [masked]/../../thesis x"
    );
    assert_eq!(
        mask_text("cp token=a/../../thesis x"),
        "cp token=[masked]/../../thesis x"
    );
}
