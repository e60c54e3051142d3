//! Requests, connections, copies to other machines, and database clients.

use crate::Effect;
use crate::shell::reach::command::Call;
use crate::shell::reach::marks::{self, DOWNLOADED, SECRET};
use crate::shell::reach::names::is_loopback;
use crate::shell::reach::path::file_name;
use crate::shell::reach::reading::Reading;
use crate::shell::reach::walker::{Walker, Written};
use crate::shell::reach::{Access, Risk};

const DATA: &str = "-d|--data|--data-ascii|--data-binary|--data-raw|--data-urlencode|--json|-F|--form|--form-string";
const METHODS: [&str; 7] = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"];

/// What a request's flags and operands come to.
#[derive(Default)]
struct Request<'a> {
    addresses: Vec<&'a str>,
    method: Option<&'a str>,
    has_body: bool,
    uploads: Vec<&'a str>,
    downloads: Vec<&'a str>,
}

impl Walker<'_> {
    /// `curl`, `wget` and HTTPie.
    pub(super) fn request(&mut self, call: &Call) {
        let request = match call.program {
            "curl" => curl(call),
            "wget" => wget(call),
            _ => httpie(call, self.frame.input.is_some()),
        };
        for path in &request.uploads {
            self.touch(path, Access::Read);
        }
        for path in request
            .addresses
            .iter()
            .filter_map(|address| address.strip_prefix("file://"))
        {
            self.touch(path, Access::Read);
        }
        for path in &request.downloads {
            // wget adds a number where a file of the address's name exists.
            let keeps =
                call.program == "wget" && !call.options.has("-O|--output-document|-N|-m|-r");
            self.touch(
                path,
                if keeps {
                    Access::Create
                } else {
                    Access::Overwrite
                },
            );
            let written = Written::Text(DOWNLOADED.to_string().into());
            self.written.insert(self.tidied(path), written);
        }
        let is_rerouted = call
            .options
            .has("-x|--proxy|--connect-to|--resolve|--unix-socket|--socks5*");
        let is_local = |address: &&str| {
            is_loopback(address) || (call.program != "curl" && address.starts_with(':'))
        };
        let stays =
            !is_rerouted && !request.addresses.is_empty() && request.addresses.iter().all(is_local);
        let only_gets = request.method.is_none_or(|method| {
            METHODS
                .iter()
                .take(3)
                .any(|it| it.eq_ignore_ascii_case(method))
        });
        let is_web = |address: &&str| {
            address
                .split_once("://")
                .is_none_or(|(scheme, _)| ["http", "https", "ftp", "file"].contains(&scheme))
        };
        let changes = request.has_body || !only_gets || !request.addresses.iter().all(is_web);
        if changes && stays {
            self.note_change(call.program);
        } else if changes {
            self.flag(
                Risk::Leaves,
                format!("`{}` sends a change to another machine", call.program),
            );
        }
        if !stays
            && call
                .options
                .arguments
                .iter()
                .any(|it| it.value.contains(SECRET))
        {
            self.flag(
                Risk::Secret,
                format!("`{}` sends a secret to another machine", call.program),
            );
        }
    }

    /// A program that talks to the address among its operands.
    pub(super) fn connection(&mut self, call: &Call) {
        let operands = call.options.operands();
        let is_address = |word: &&&str| {
            word.contains("://")
                || !marks::is_known(word)
                || (word.contains('.') && !word.contains('/'))
        };
        let mut addresses = operands.iter().filter(is_address);
        let stays = operands.iter().any(|word| is_loopback(word))
            && addresses.all(|word| is_loopback(word));
        if !stays && !call.reading.only_reads {
            self.blame(Risk::Leaves, call.program);
        }
    }

    /// `scp` and `rsync`.
    pub(super) fn remote_copy(&mut self, call: &Call) {
        let operands = call.options.operands();
        let is_remote = |word: &str| {
            word.split('/')
                .next()
                .is_some_and(|head| head.contains(':'))
        };
        let Some((destination, sources)) =
            operands.split_last().filter(|_| !call.reading.only_reads)
        else {
            return self.mention(&operands, Access::List);
        };
        if is_remote(destination) {
            sources
                .iter()
                .for_each(|source| self.touch(source, Access::Search));
            return self.blame(Risk::Leaves, call.program);
        }
        self.transfer(call);
        if call.options.has("--del*")
            || sources
                .iter()
                .any(|source| is_remote(source) && source.ends_with('/'))
        {
            self.touch(&format!("{destination}/"), Access::Overwrite);
        }
        if call.options.has("--remove-source-files") {
            sources
                .iter()
                .for_each(|source| self.touch(source, Access::Remove));
        }
    }

    pub(super) fn database_client(&mut self, call: &Call) {
        let options = &call.options;
        let operands = options.operands();
        let is_file = matches!(call.program, "sqlite3" | "duckdb");
        let files = options.values("-f|--file");
        let mut effect = call.reading.script;
        if !files.is_empty() {
            let texts: Vec<String> = files.iter().map(|file| self.file_as_stream(file)).collect();
            let scripts = texts
                .iter()
                .map(|text| Reading::of(call.program, &[], text).script);
            effect = scripts
                .chain(options.has("-c|--command").then_some(effect))
                .max()
                .unwrap_or(effect);
        }
        let database = operands
            .first()
            .copied()
            .filter(|name| is_file && *name != ":memory:");
        let addresses = operands
            .iter()
            .copied()
            .chain(options.values("-d|--dbname"));
        let addresses = addresses.filter(|word| {
            !is_file && (word.contains("://") || word.contains("host=") || !marks::is_known(word))
        });
        let is_remote = addresses
            .chain(options.values("-h|--host"))
            .any(|host| !is_loopback(host) && !host.starts_with('/'));
        if let Some(file) = database {
            self.touch(
                file,
                if effect == Effect::Read {
                    Access::Read
                } else {
                    Access::Append
                },
            );
        }
        match effect {
            Effect::Read => {}
            _ if is_file && operands.first() == Some(&":memory:") => {}
            Effect::Write if is_remote => self.blame(Risk::Leaves, call.program),
            Effect::Write => self.note_change(call.program),
            Effect::Destroy | Effect::Unknown => self.blame(Risk::Database, call.program),
        }
    }
}

fn curl<'a>(call: &Call<'a>) -> Request<'a> {
    let options = &call.options;
    let addresses = [options.operands(), options.values("--url")].concat();
    let named = options
        .values(DATA)
        .into_iter()
        .chain(options.values("-H|--header"))
        .filter_map(|value| {
            let file = value
                .strip_prefix('@')
                .or_else(|| Some(value.split_once("=@").or(value.split_once("=<"))?.1));
            file?.split(';').next()
        });
    let uploads = options.values("-T|--upload-file");
    let mut downloads = options.values("-o|--output");
    if options.has("-O|--remote-name|--remote-name-all") {
        downloads.extend(addresses.iter().map(|address| file_name(address)));
    }
    Request {
        method: options.value("-X|--request"),
        has_body: (options.has(DATA) && !options.has("-G|--get"))
            || !uploads.is_empty()
            || options.has("-K|--config"),
        uploads: named.chain(uploads).collect(),
        downloads,
        addresses,
    }
}

fn wget<'a>(call: &Call<'a>) -> Request<'a> {
    let options = &call.options;
    let addresses = options.operands();
    let mut downloads = options.values("-O|--output-document");
    if downloads.is_empty() && !options.has("--spider") {
        downloads.extend(addresses.iter().map(|address| file_name(address)));
    }
    Request {
        method: options.value("--method"),
        has_body: options.has("--post-*|--body-*"),
        uploads: options.values("--post-file|--body-file"),
        downloads,
        addresses,
    }
}

fn httpie<'a>(call: &Call<'a>, is_fed: bool) -> Request<'a> {
    let mut operands = call.options.operands().into_iter().peekable();
    let method = operands.next_if(|word| METHODS.iter().any(|it| it.eq_ignore_ascii_case(word)));
    let addresses = operands.next().into_iter().collect();
    let items: Vec<&str> = operands
        .filter(|item| item.contains(['=', '@']) && !item.contains("=="))
        .collect();
    Request {
        method,
        has_body: is_fed || !items.is_empty() || call.options.has("--raw"),
        uploads: items
            .iter()
            .filter_map(|item| Some(item.split_once('@')?.1))
            .collect(),
        downloads: call.options.values("-o|--output"),
        addresses,
    }
}
