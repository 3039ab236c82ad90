//! `rectangles check` for a whole class: a line for each person, and a message to hand back.

use std::collections::HashSet;
use std::path::Path;

use rectangles_base::{Error, Result, plural, printable, shell_word, shortened};
use rectangles_bots::{BotSpec, Item, Limits, Trial};
use rectangles_tournament::{CheckVerdict, Checked, check_all};
use serde_json::{Value, json};

use super::{Context, output};
use crate::outputs::{Kind, MESSAGE_START, OutputFile, Outputs};

/// With a name and an id beside it, a line then fits a wide terminal.
const MAX_REMARK_CHARS: usize = 90;

/// Returns how many failed.
pub fn run(
    items: &[Item],
    trials: &[Trial],
    messages: Option<&Path>,
    limits: Limits,
    context: &Context,
) -> Result<usize> {
    let files = messages.map(|folder| message_files(folder, items)).transpose()?.unwrap_or_default();
    let checked = check_all(&context.resolver, items, trials, limits)?;
    for (spec, file) in files {
        let own = checked.iter().find(|each| each.spec == *spec).expect("every item is checked");
        file.write(|out| out.write_all(message(own, trials.len()).as_bytes()))?;
    }

    if context.json {
        checked.iter().try_for_each(|each| output::json(&to_json(each)))?;
    } else {
        print(&checked, messages)?;
    }
    Ok(checked.iter().filter(|each| has_failed(each)).count())
}

pub fn add_person(line: &mut Value, spec: &BotSpec) {
    if let (Some(line), Value::Object(person)) = (line.as_object_mut(), json!(spec.person())) {
        line.extend(person);
    }
}

fn has_failed(checked: &Checked) -> bool {
    matches!(checked.verdict, CheckVerdict::Failed { .. })
}

fn id_of(spec: &BotSpec) -> Option<&str> {
    spec.person()?.id.as_deref()
}

fn to_json(checked: &Checked) -> Value {
    let mut line = json!({"path": checked.spec.to_string(), "name": checked.name, "ok": !has_failed(checked)});
    add_person(&mut line, &checked.spec);
    match &checked.verdict {
        CheckVerdict::Works { score } => line["score"] = json!(score),
        CheckVerdict::PartOf(owner) => line["part_of"] = json!(owner.to_string()),
        CheckVerdict::Failed { reason, .. } => line["reason"] = json!(reason),
    }
    line
}

/// Those with problems come first. Parts of an entrant get no line.
fn print(checked: &[Checked], messages: Option<&Path>) -> Result<()> {
    let entrants = checked.iter().filter(|each| !matches!(each.verdict, CheckVerdict::PartOf(_)));
    let (failed, working): (Vec<&Checked>, Vec<&Checked>) = entrants.partition(|each| has_failed(each));
    let has_ids = checked.iter().any(|each| id_of(&each.spec).is_some());
    let headings =
        ["Name", "Id", "Result", "Score>", "Remark"].into_iter().filter(|&heading| has_ids || heading != "Id");
    output::say(output::table(headings, failed.iter().chain(&working).map(|each| row(each, has_ids))))?;

    output::say(format!("\n{} working, {} failed or left out.", working.len(), failed.len()))?;
    match (messages, failed.first()) {
        (Some(folder), _) => {
            let count = plural(failed.len() + working.len(), "message");
            output::say(printable(&format!("Wrote {count} to hand back, in {}.", folder.display())))
        }
        (None, Some(first)) => output::say(format!(
            "For one in full: rectangles check {}\nFor all of them, as files to hand back, add: --messages feedback",
            printable(&shell_word(&first.spec.to_string()))
        )),
        (None, None) => Ok(()),
    }
}

fn row(checked: &Checked, has_ids: bool) -> Vec<String> {
    let Checked { spec, name, verdict } = checked;
    let (result, score, remark) = match verdict {
        CheckVerdict::Failed { headline, .. } => ("FAILED", String::new(), shortened(headline, MAX_REMARK_CHARS)),
        CheckVerdict::Works { score } if *name != spec.title() => {
            ("ok", score.to_string(), format!("is called {name}"))
        }
        CheckVerdict::Works { score } => ("ok", score.to_string(), String::new()),
        CheckVerdict::PartOf(_) => ("", String::new(), String::new()),
    };
    let is_late = spec.person().is_some_and(|person| person.late == Some(true));
    let id = has_ids.then(|| id_of(spec).unwrap_or_default().to_owned());
    let result = if is_late { format!("{result}, late") } else { result.to_owned() };
    [spec.title()].into_iter().chain(id).chain([result, score, remark]).collect()
}

/// They are claimed before the trials, which take long.
fn message_files<'a>(folder: &Path, items: &'a [Item]) -> Result<Vec<(&'a BotSpec, OutputFile)>> {
    std::fs::create_dir_all(folder).map_err(|error| Error::writing(folder, error))?;
    let mut taken = HashSet::new();
    let mut files = Vec::new();
    for Item { spec, .. } in items.iter().filter(|item| item.role.owner().is_none()) {
        let own = spec.as_path().and_then(Path::file_name).map_or("bot".into(), |name| name.to_string_lossy());
        let whole = id_of(spec).map_or(own.to_string(), |id| format!("{own} {id}"));
        let is_safe = |letter: char| letter.is_alphanumeric() || " -_.'".contains(letter);
        let mut stem: String =
            whole.chars().take(60).map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
        // Some systems take names that differ only in case for one.
        while !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        files.push((spec, Outputs::default().file(&folder.join(stem + ".txt"), Kind::Message)?));
    }
    Ok(files)
}

fn message(checked: &Checked, trials: usize) -> String {
    let result = match &checked.verdict {
        CheckVerdict::Works { score } => {
            format!(
                "It works. It played {} with no fault, and claimed {} in the first.",
                plural(trials, "match"),
                plural(*score, "cell")
            )
        }
        CheckVerdict::Failed { reason, .. } => format!("It does not work yet.\n\n{reason}"),
        CheckVerdict::PartOf(owner) => format!("It is part of {owner}."),
    };
    let lines: Vec<String> = result.lines().map(printable).collect();
    format!("{MESSAGE_START} {}.\n\n{}\n", printable(&checked.spec.title()), lines.join("\n"))
}
