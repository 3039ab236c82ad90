//! A bot's three pipes on Unix. They never block, and the match's own thread waits on all of them at once.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::external::received::{CHUNK_BYTES, Received};

pub struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
    log: ChildStderr,
    unsent: VecDeque<u8>,
    is_closing: bool,
    chunk: Box<[u8]>,
    pub received: Received,
}

#[derive(Clone, Copy)]
enum Stream {
    Input,
    Output,
    Log,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout, log: ChildStderr) -> io::Result<Self> {
        for pipe in [input.as_fd(), output.as_fd(), log.as_fd()] {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(Self {
            input: Some(input),
            output,
            log,
            unsent: VecDeque::new(),
            is_closing: false,
            chunk: vec![0; CHUNK_BYTES].into(),
            received: Received::default(),
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.flush();
    }

    /// Closes the input once all that was sent has gone in.
    pub fn close_input(&mut self) {
        self.is_closing = true;
        self.flush();
    }

    /// The bytes that the pipe has had no room for.
    pub fn backlog(&self) -> usize {
        self.unsent.len()
    }

    /// Waits until any of the bots has something, and takes it in. A bot's output is read only if its flag is set.
    pub fn wait(bots: &mut [(&mut Self, bool)], timeout: Duration) {
        let mut streams = Vec::with_capacity(3 * bots.len());
        let mut descriptors = Vec::with_capacity(3 * bots.len());
        for (bot, (pipes, read_output)) in bots.iter().enumerate() {
            for stream in [Stream::Input, Stream::Output, Stream::Log] {
                if let Some((descriptor, event)) = pipes.interest(stream, *read_output) {
                    streams.push((bot, stream));
                    descriptors.push(PollFd::from_borrowed_fd(descriptor, event));
                }
            }
        }

        // An interrupted call just reports nothing.
        _ = poll(&mut descriptors, Timespec::try_from(timeout).ok().as_ref());
        let mut is_ready = descriptors.iter().map(|descriptor| !descriptor.revents().is_empty());
        streams.retain(|_| is_ready.next() == Some(true));

        for (bot, stream) in streams {
            bots[bot].0.serve(stream);
        }
    }

    /// What to wait for on a stream, if anything.
    fn interest(&self, stream: Stream, read_output: bool) -> Option<(BorrowedFd<'_>, PollFlags)> {
        match stream {
            Stream::Input if self.backlog() > 0 => Some((self.input.as_ref()?.as_fd(), PollFlags::OUT)),
            Stream::Output if read_output && !self.received.output_closed => Some((self.output.as_fd(), PollFlags::IN)),
            Stream::Log if !self.received.log_closed => Some((self.log.as_fd(), PollFlags::IN)),
            _ => None,
        }
    }

    fn serve(&mut self, stream: Stream) {
        let received = &mut self.received;
        match stream {
            Stream::Input => self.flush(),
            Stream::Output => received.output_closed = read(&mut self.output, &mut self.chunk, &mut received.output),
            Stream::Log => received.log_closed = read(&mut self.log, &mut self.chunk, &mut received.log),
        }
    }

    fn flush(&mut self) {
        while !self.unsent.is_empty()
            && let Some(input) = &mut self.input
        {
            match input.write(self.unsent.as_slices().0) {
                Ok(bytes) => _ = self.unsent.drain(..bytes),
                Err(error) if is_temporary(&error) => return,
                Err(_) => self.input = None,
            }
        }
        self.unsent.clear();
        if self.is_closing {
            self.input = None;
        }
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Returns whether the stream has ended.
fn read(stream: &mut impl Read, chunk: &mut [u8], into: &mut Vec<u8>) -> bool {
    match stream.read(chunk) {
        Ok(bytes) => {
            into.extend_from_slice(&chunk[..bytes]);
            bytes == 0
        }
        Err(error) => !is_temporary(&error),
    }
}

#[cfg(test)]
mod tests {
    use std::os::fd::OwnedFd;

    use super::*;

    #[test]
    fn bytes_that_were_sent_are_not_kept_while_a_backlog_lasts() {
        let (mut bot_input, input) = io::pipe().unwrap();
        let silent = || OwnedFd::from(io::pipe().unwrap().0);
        let mut pipes = Pipes::new(OwnedFd::from(input).into(), silent().into(), silent().into()).unwrap();
        pipes.send(&vec![b'x'; 2 << 20]);

        let mut message = [0; 4096];
        for _ in 0..10_000 {
            bot_input.read_exact(&mut message).unwrap();
            pipes.send(&message);
            assert!(pipes.backlog() > 0);
        }

        assert!(pipes.unsent.capacity() <= 4 << 20, "{} bytes are held", pipes.unsent.capacity());
    }
}
