//! The server behind the HTTP tools. It has no thread: it reads and answers when the simulation says so.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

pub struct Tool {
    listener: TcpListener,
    reading: Vec<(TcpStream, Vec<u8>)>,
    /// Requests that have arrived, each with the body of its answer.
    pub unanswered: Vec<(TcpStream, String)>,
}

/// A call that has arrived.
pub struct Arrival {
    pub id: String,
    pub path: String,
    pub body: String,
}

impl Tool {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self {
            listener,
            reading: Vec::new(),
            unanswered: Vec::new(),
        }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.listener.local_addr().unwrap())
    }

    /// Takes in what has been sent. A preview reads `stock` now, however late its answer goes out.
    pub fn receive(&mut self, stock: u32) -> Vec<Arrival> {
        while let Ok((stream, _)) = self.listener.accept() {
            stream.set_nonblocking(true).unwrap();
            self.reading.push((stream, Vec::new()));
        }
        let mut arrivals = Vec::new();
        for (mut stream, mut bytes) in std::mem::take(&mut self.reading) {
            let is_open = stream
                .read_to_end(&mut bytes)
                .is_err_and(|it| it.kind() == std::io::ErrorKind::WouldBlock);
            match parse(str::from_utf8(&bytes).unwrap()) {
                Some(request) => {
                    self.unanswered.push((stream, stock.to_string()));
                    arrivals.extend(Some(request).filter(|it| it.path != "/stock"));
                }
                None if is_open => self.reading.push((stream, bytes)),
                None => {}
            }
        }
        arrivals
    }

    /// Answers one request with this status, or with none hangs up.
    pub fn answer(&mut self, index: usize, status: Option<u16>) {
        let (mut stream, body) = self.unanswered.swap_remove(index);
        if let Some(status) = status {
            let head = format!(
                "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {}",
                body.len()
            );
            stream
                .write_all(format!("{head}\r\n\r\n{body}").as_bytes())
                .ok();
        }
    }
}

fn parse(text: &str) -> Option<Arrival> {
    let (head, body) = text.split_once("\r\n\r\n")?;
    let header = |name: &str| head.lines().find_map(|line| line.strip_prefix(name));
    (body.len() == header("content-length: ").map_or(0, |length| length.parse().unwrap())).then(
        || Arrival {
            id: header("idempotency-key: ").unwrap().to_owned(),
            path: head.split(' ').nth(1).unwrap().to_owned(),
            body: body.to_owned(),
        },
    )
}
