//! Tokio's own standard streams hand each read and write to another thread. Pipes and sockets, which is what clients
//! give us, can be polled instead.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;

use tokio::io::{AsyncRead, AsyncWrite, Interest};
use tokio::net::unix::pipe;

pub fn input() -> Box<dyn AsyncRead + Send + Unpin> {
    if let Ok(pipe) = pollable(io::stdin()).and_then(pipe::Receiver::from_file_unchecked) {
        return Box::new(pipe);
    }
    Box::new(tokio::io::stdin())
}

pub fn output() -> Box<dyn AsyncWrite + Send + Unpin> {
    if let Ok(pipe) = pollable(io::stdout()).and_then(pipe::Sender::from_file_unchecked) {
        return Box::new(pipe);
    }
    Box::new(tokio::io::stdout())
}

pub async fn output_closed() -> io::Result<()> {
    let output = pipe::Sender::from_file_unchecked(pollable(io::stdout())?)?;
    while !output.ready(Interest::WRITABLE).await?.is_write_closed() {
        // Forgets that it is writable, so that the next wait is for news.
        let _ = output.try_io(|| Err::<(), _>(ErrorKind::WouldBlock.into()));
    }
    Ok(())
}

fn pollable(stream: impl AsFd) -> io::Result<File> {
    let file = File::from(stream.as_fd().try_clone_to_owned()?);
    let kind = file.metadata()?.file_type();
    if !kind.is_fifo() && !kind.is_socket() {
        return Err(ErrorKind::Unsupported.into());
    }
    rustix::io::ioctl_fionbio(&file, true)?;
    Ok(file)
}
