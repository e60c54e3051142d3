//! Arguments that would put a secret in the model's hands.

use super::schema::{self, Argument};
use super::words;
use crate::ToolDef;

/// The top-level arguments that are, or contain, a password, key, card number or the like.
pub fn secret_args(tool: &ToolDef) -> Vec<String> {
    let name = words::of_name(&tool.name);
    let handles_secrets =
        words::has("secret", &name) || words::any_of(&name, &["secret", "secrets"]);
    let is_its_value = |argument: &Argument| {
        handles_secrets && argument.is_free_text() && argument.ends_with("value")
    };
    let schema = tool.input_schema();
    let arguments = schema::arguments(&schema);
    // In "get_token_price(token)" nothing else could name the coin.
    let is_a_coin = |argument: &Argument| {
        argument.name == "token"
            && argument.description().is_empty()
            && !argument.has("format", "password")
            && arguments.len() == 1
            && words::has("about-a-coin", &name)
    };
    arguments
        .iter()
        .filter(|argument| !is_a_coin(argument))
        .filter(|argument| {
            is_secret(argument) || is_its_value(argument) || argument.nested().iter().any(is_secret)
        })
        .map(|argument| argument.name.to_owned())
        .collect()
}

fn is_secret(argument: &Argument) -> bool {
    if argument.is_flag() || !argument.choices().is_empty() {
        return false;
    }
    if argument.has("format", "password") {
        return true;
    }
    if argument.ends_with("about-secret") {
        return false;
    }
    // An object is judged by its fields, where it lists any.
    if argument.has("type", "object")
        && !argument.nested().is_empty()
        && !argument.ends_with("secret")
    {
        return false;
    }
    let first_sentence = words::sentences(argument.description()).next();
    let text = words::of_text(first_sentence.unwrap_or_default());
    if words::has("secret", &argument.words) {
        // "pwd" is also the working directory.
        return !words::any_of(&text, &["directory"]) || argument.name != "pwd";
    }
    if argument.ends_with("secret-often") {
        let names_one = text
            .iter()
            .take(3)
            .any(|word| word == "name" || word == "id");
        let other_sense = words::has("not-secret-context", &argument.words)
            || words::has("other-token", &argument.words)
            || words::has("not-secret-in-text", &text)
            || text
                .iter()
                .any(|word| word.len() > 4 && words::is("not-secret-context", word));
        return words::has("secret-in-text", &text) || !(other_sense || names_one);
    }
    // The description opens by saying what the value is: "Your API key for ...".
    let opening: Vec<_> = text
        .into_iter()
        .take_while(|word| {
            !["of", "for", "to", "with", "or", "if", "from"].contains(&word.as_str())
        })
        .take(5)
        .collect();
    argument.is_text()
        && words::has("secret-in-text", &opening)
        && !words::has("about-secret", &opening)
}
