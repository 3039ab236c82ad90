//! Nobody can hold up the others.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use rectangles_bots::Packed;
use rectangles_league::{Client, Status};

use crate::served::{Served, can_serve, duels};
use crate::visitor::{square, wait_until};

#[test]
fn builds_that_hang_keep_nobody_waiting() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    for number in 0..5 {
        let hangs = format!("Manifest(command: \"true\", build: \"sleep 50{number}\")");
        assert_eq!(league.upload(&league.invite(&format!("Hung {number}")), "bot.ron", hangs).status, 202);
    }

    league.enter("Ann", 4);

    assert_eq!(league.count("uploads WHERE status = 'waiting'"), 5);
}

#[test]
fn a_rush_of_uploads_is_taken_and_each_counts_from_when_it_began() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let begin = |number| {
        let token = league.invite(&format!("Student {number}"));
        let mut stream = TcpStream::connect(league.url.trim_start_matches("http://")).unwrap();
        let head =
            format!("Host: league\r\nAuthorization: Bearer {token}\r\nExpect: 100-continue\r\nContent-Length: 1");
        write!(stream, "POST /api/submissions?filename=x HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
        let mut go_on = [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()];
        stream.read_exact(&mut go_on).unwrap();
        assert!(go_on.starts_with(b"HTTP/1.1 100"));
        stream
    };
    let arriving: Vec<TcpStream> = (0..30).map(begin).collect();
    // Times are in whole seconds.
    std::thread::sleep(Duration::from_secs(1));

    league.organise("deadline", "choice=now");

    assert_eq!(league.get("/organiser/submissions.zip", &league.organiser).status, 400);
    for mut stream in arriving {
        stream.write_all(b"x").unwrap();
        let mut status = [0; b"HTTP/1.1 202".len()];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 202");
    }
    assert_eq!(league.count("uploads, league WHERE time < settings ->> 'deadline'"), 30);
    assert_eq!(league.upload(&league.invite("Late"), "x", "x").status, 403);
}

#[test]
fn the_client_waits_for_room_and_an_upload_that_is_sent_again_is_stored_once() {
    if !can_serve() {
        return;
    }
    let league = Served::start(|options| {
        duels(options, "");
        options.flags.host.build_seconds = Some(2);
    });
    let ann = league.invite("Ann");
    let headers = [("Authorization", &*format!("Bearer {ann}")), ("Idempotency-Key", "the same key each time")];
    let hangs = b"Manifest(command: \"true\", build: \"sleep 500\")";
    let send_with_a_key = || league.send("POST", "/api/submissions?filename=bot.ron", &headers, hangs).json();
    assert_eq!([send_with_a_key(), send_with_a_key()].map(|answer| answer["id"].clone()), [1, 1]);
    wait_until("there is no room", || league.upload(&ann, "bot.ron", hangs).status == 429);

    let client = Client::new(&league.url, Some(&ann)).unwrap();
    let sent = client.upload(&Packed { filename: "bot.py".to_owned(), bytes: square(4, "").into() }).unwrap();

    assert_eq!(client.wait_for_trial(sent.id).unwrap().status, Status::Accepted);
}
