//! A bot's three pipes on Unix. They never block, and the match's own thread waits on all of them at once.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use super::{CHUNK, Received};

pub struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
    log: ChildStderr,
    unsent: Vec<u8>,
    sent: usize,
    closing: bool,
    chunk: Box<[u8]>,
    pub(super) received: Received,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout, log: ChildStderr) -> io::Result<Self> {
        for fd in [input.as_raw_fd(), output.as_raw_fd(), log.as_raw_fd()] {
            // SAFETY: the descriptor is open, and the call takes no pointers.
            if unsafe { libc::fcntl(fd, libc::F_SETFL, libc::O_NONBLOCK) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        let chunk = vec![0; CHUNK].into();
        Ok(Self {
            input: Some(input),
            output,
            log,
            unsent: Vec::new(),
            sent: 0,
            closing: false,
            chunk,
            received: Received::default(),
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.flush();
    }

    /// Closes the input once all that was sent has gone in.
    pub fn close_input(&mut self) {
        self.closing = true;
        self.flush();
    }

    /// The bytes that the pipe has had no room for.
    pub fn backlog(&self) -> usize {
        self.unsent.len() - self.sent
    }

    /// Waits until any of the bots has something, and takes it in. A bot's output is read only if its flag is set.
    pub fn wait(bots: &mut [(&mut Self, bool)], timeout: Duration) {
        let watch = |fd: Option<RawFd>, events| libc::pollfd { fd: fd.unwrap_or(-1), events, revents: 0 };
        let streams = bots.iter().map(|(pipes, read_output)| {
            let Received { output_closed, log_closed, .. } = pipes.received;
            [
                watch(pipes.input.as_ref().filter(|_| pipes.backlog() > 0).map(AsRawFd::as_raw_fd), libc::POLLOUT),
                watch((*read_output && !output_closed).then(|| pipes.output.as_raw_fd()), libc::POLLIN),
                watch((!log_closed).then(|| pipes.log.as_raw_fd()), libc::POLLIN),
            ]
        });
        let mut streams: Vec<[libc::pollfd; 3]> = streams.collect();
        let all = streams.as_flattened_mut();
        // SAFETY: the pointer and the length are those of one live slice. An interrupted call just reports nothing.
        unsafe { libc::poll(all.as_mut_ptr(), all.len() as libc::nfds_t, timeout.as_micros().div_ceil(1000) as i32) };
        for ((pipes, _), [input, output, log]) in bots.iter_mut().zip(streams) {
            if input.revents != 0 {
                pipes.flush();
            }
            if output.revents != 0 {
                pipes.received.output_closed = read(&mut pipes.output, &mut pipes.chunk, &mut pipes.received.output);
            }
            if log.revents != 0 {
                pipes.received.log_closed = read(&mut pipes.log, &mut pipes.chunk, &mut pipes.received.log);
            }
        }
    }

    fn flush(&mut self) {
        while let Some(input) = self.input.as_mut().filter(|_| self.sent < self.unsent.len()) {
            match input.write(&self.unsent[self.sent..]) {
                Ok(bytes) => self.sent += bytes,
                Err(error) if is_passing(&error) => return,
                Err(_) => self.input = None,
            }
        }
        self.unsent.clear();
        self.sent = 0;
        self.input.take_if(|_| self.closing);
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Returns whether the stream has ended.
fn read(stream: &mut impl Read, chunk: &mut [u8], into: &mut Vec<u8>) -> bool {
    match stream.read(chunk) {
        Ok(bytes) => {
            into.extend_from_slice(&chunk[..bytes]);
            bytes == 0
        }
        Err(error) => !is_passing(&error),
    }
}
