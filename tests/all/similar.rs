//! `rectangles similar`

use crate::support::{TestDir, has_python, has_sandbox, project_file};

fn read(path: &str) -> String {
    std::fs::read_to_string(project_file(path)).unwrap()
}

#[test]
fn copies_are_found_and_what_everyone_was_given_is_not() {
    if !has_python() || !has_sandbox() {
        return;
    }
    let dir = TestDir::new();
    let own = read("benches/similar/corner_walker.py");
    let example = read("bots/python/example.py");
    dir.write("class/ann/bot.py", &own)
        .write("class/bob/mine.py", format!("# By Bob\n\n{}", own.replace('\n', "\r\n")))
        .write("class/cy/bot.py", own.replace("plans", "routes").replace("robot in", "robot  in"))
        .write("class/di/bot.py", read("benches/similar/gap_filler.py"))
        .write("class/eve/bot.py", &example)
        .write("class/fay/bot.py", &example)
        .write("class/gus/bot.py", example.replace("range(12)", "range(20)"))
        .write("class/hal/bot.py", example.replace("range(12)", "range(20)"));
    let pairs = |flags: &str| {
        let lines = dir.json_lines(&format!("similar class --size 20 --robots 2 --max-rounds 60 {flags}"));
        Vec::from_iter(lines.iter().map(|pair| {
            format!("{} {} {} {}", pair["a"], pair["b"], pair["kind"], pair["agreement"])
                .replace('"', "")
                .replace("class/", "")
        }))
    };

    assert_eq!(pairs(""), ["ann bob same_files 1.0", "ann cy same_play 1.0", "bob cy same_play 1.0"]);
    assert!(pairs("--starter class/ann").is_empty());
}
