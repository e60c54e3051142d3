//! Tokio's own standard streams hand each read and write to another thread. Pipes and sockets, which is what clients
//! give us, can be polled instead.

use tokio::io::{AsyncRead, AsyncWrite};

pub fn input() -> Box<dyn AsyncRead + Send + Unpin> {
    if let Ok(pipe) =
        pollable(std::io::stdin()).and_then(tokio::net::unix::pipe::Receiver::from_file_unchecked)
    {
        return Box::new(pipe);
    }
    Box::new(tokio::io::stdin())
}

pub fn output() -> Box<dyn AsyncWrite + Send + Unpin> {
    if let Ok(pipe) =
        pollable(std::io::stdout()).and_then(tokio::net::unix::pipe::Sender::from_file_unchecked)
    {
        return Box::new(pipe);
    }
    Box::new(tokio::io::stdout())
}

pub async fn output_closed() -> std::io::Result<()> {
    let output = tokio::net::unix::pipe::Sender::from_file_unchecked(pollable(std::io::stdout())?)?;
    while !output
        .ready(tokio::io::Interest::WRITABLE)
        .await?
        .is_write_closed()
    {
        // Forgets that it is writable, so that the next wait is for news.
        let _ = output.try_io(|| Err::<(), _>(std::io::ErrorKind::WouldBlock.into()));
    }
    Ok(())
}

fn pollable(stream: impl std::os::fd::AsFd) -> std::io::Result<std::fs::File> {
    use std::os::unix::fs::FileTypeExt;

    let file = std::fs::File::from(stream.as_fd().try_clone_to_owned()?);
    let kind = file.metadata()?.file_type();
    if !kind.is_fifo() && !kind.is_socket() {
        return Err(std::io::ErrorKind::Unsupported.into());
    }
    rustix::io::ioctl_fionbio(&file, true)?;
    Ok(file)
}
