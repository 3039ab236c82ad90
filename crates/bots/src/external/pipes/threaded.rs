//! A bot's three pipes where they cannot be polled: each has a thread. The methods are those of the polled kind.

use std::io::{self, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Duration;

use crate::external::received::{CHUNK_BYTES, Received};

/// The thread to wake when there is something to read.
type Waiter = Arc<Mutex<Thread>>;

pub struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    log: Receiver<Vec<u8>>,
    backlog: Arc<AtomicUsize>,
    waiter: Waiter,
    pub received: Received,
}

impl Pipes {
    pub fn new(mut input: ChildStdin, output: ChildStdout, log: ChildStderr) -> io::Result<Self> {
        let waiter = Arc::new(Mutex::new(thread::current()));
        let backlog = Arc::new(AtomicUsize::new(0));
        let (sender, messages) = mpsc::channel::<Vec<u8>>();
        let unsent = backlog.clone();
        thread::Builder::new().spawn(move || {
            for message in messages {
                _ = input.write_all(&message);
                unsent.fetch_sub(message.len(), Ordering::Relaxed);
            }
        })?;
        let output = spawn_reader(output, waiter.clone())?;
        let log = spawn_reader(log, waiter.clone())?;
        Ok(Self { input: Some(sender), output, log, backlog, waiter, received: Received::default() })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            self.backlog.fetch_add(bytes.len(), Ordering::Relaxed);
            _ = input.send(bytes.to_vec());
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn backlog(&self) -> usize {
        self.backlog.load(Ordering::Relaxed)
    }

    pub fn wait(bots: &mut [(&mut Self, bool)], timeout: Duration) {
        for (pipes, _) in bots.iter() {
            *pipes.waiter.lock().expect("no holder panics") = thread::current();
        }
        if !Self::take_from_all(bots) {
            thread::park_timeout(timeout);
            Self::take_from_all(bots);
        }
    }

    /// Returns whether there was anything new.
    fn take_from_all(bots: &mut [(&mut Self, bool)]) -> bool {
        let mut has_news = false;
        for (pipes, read_output) in bots {
            let Received { output, log, output_closed, log_closed } = &mut pipes.received;
            has_news |= take(&pipes.log, log, log_closed);
            if *read_output {
                has_news |= take(&pipes.output, output, output_closed);
            }
        }
        has_news
    }
}

/// Returns whether there was anything new, which the end of the stream is too.
fn take(stream: &Receiver<Vec<u8>>, into: &mut Vec<u8>, closed: &mut bool) -> bool {
    match stream.try_recv() {
        Ok(chunk) => into.extend(chunk),
        Err(TryRecvError::Disconnected) if !*closed => *closed = true,
        Err(_) => return false,
    }
    true
}

fn spawn_reader(mut stream: impl Read + Send + 'static, waiter: Waiter) -> io::Result<Receiver<Vec<u8>>> {
    // The bound makes a bot that floods wait, instead of filling the memory.
    let (sender, chunks) = mpsc::sync_channel(2);
    thread::Builder::new().spawn(move || {
        let wake = || waiter.lock().expect("no holder panics").unpark();
        let mut chunk = vec![0; CHUNK_BYTES];
        while let Ok(bytes @ 1..) = stream.read(&mut chunk) {
            if sender.send(chunk[..bytes].to_vec()).is_err() {
                break;
            }
            wake();
        }
        drop(sender);
        wake();
    })?;
    Ok(chunks)
}

#[cfg(all(test, unix))]
#[test]
fn carries_more_than_a_pipe_holds_both_ways() {
    use std::process::{Command, Stdio};

    let mut command = Command::new("sh");
    command.args(["-c", "cat; echo done >&2"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut pipes =
        Pipes::new(child.stdin.take().unwrap(), child.stdout.take().unwrap(), child.stderr.take().unwrap()).unwrap();
    let message = vec![b'x'; 1 << 20];
    pipes.send(&message);
    assert!(pipes.backlog() > 0);
    pipes.close_input();
    while !(pipes.received.output_closed && pipes.received.log_closed) {
        Pipes::wait(&mut [(&mut pipes, true)], Duration::from_secs(60));
    }
    assert!(pipes.received.output == message && pipes.received.log == b"done\n");
    assert!(child.wait().unwrap().success());
}
