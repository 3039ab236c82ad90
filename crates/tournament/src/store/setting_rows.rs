//! The grid of settings in a results file. Each rule has a column, and the size has two.

use rectangles_base::printable;
use rectangles_core::{RULES, RuleKind, RuleValue, Rules};
use rusqlite::types::{Type, Value};
use rusqlite::{Connection, Error, Row, params_from_iter};

use crate::plan::Setting;

const FIXED_COLUMNS: [&str; 4] = ["id", "players", "width", "height"];

pub fn read_setting(row: &Row) -> rusqlite::Result<Setting> {
    let mut rules = Rules::sized(row.get("width")?, row.get("height")?);
    let columns = row.as_ref().column_names().enumerate();
    for (column, name) in columns.filter(|(_, name)| !FIXED_COLUMNS.contains(name)) {
        let refusal = |cause: String| Error::FromSqlConversionFailure(column, Type::Text, cause.into());
        let rule = RULES.iter().find(|rule| rule.name == name);
        let rule = rule.ok_or_else(|| refusal(format!("the rule `{}` is newer than this program", printable(name))))?;
        let text = match row.get(column)? {
            Value::Null => RuleValue::NoLimit.to_string(),
            Value::Integer(number) => number.to_string(),
            _ => row.get(column)?,
        };
        (rule.set)(&mut rules, rule.parse(&text).map_err(refusal)?);
    }
    Ok(Setting { players: row.get("players")?, rules })
}

/// Into an empty table.
pub fn write_settings(connection: &Connection, settings: &[Setting]) -> rusqlite::Result<()> {
    let mut stored = Vec::new();
    for rule in RULES.iter().filter(|rule| !matches!(rule.kind, RuleKind::Size)) {
        let is_in_use = settings.iter().any(|setting| rule.chosen_in(&setting.rules).is_some());
        let mut has_column = connection.column_exists(None, "settings", rule.name)?;
        if is_in_use && !has_column {
            connection.execute_batch(&format!("ALTER TABLE settings ADD COLUMN {}", rule.name))?;
            has_column = true;
        }
        stored.extend(has_column.then_some(rule));
    }

    let columns: Vec<&str> = FIXED_COLUMNS.into_iter().chain(stored.iter().map(|rule| rule.name)).collect();
    let insert =
        format!("INSERT INTO settings ({}) VALUES ({})", columns.join(", "), vec!["?"; columns.len()].join(", "));
    for (id, Setting { rules, players }) in settings.iter().enumerate() {
        let fixed = [id as i64, *players as i64, rules.width.into(), rules.height.into()].map(Value::Integer);
        let values = stored.iter().map(|rule| match (rule.get)(rules) {
            RuleValue::NoLimit => Value::Null,
            RuleValue::Number(number) => Value::Integer(number.into()),
            other => Value::Text(other.to_string()),
        });
        connection.execute(&insert, params_from_iter(fixed.into_iter().chain(values)))?;
    }

    let later_rules: String = stored.iter().filter(|rule| rule.since > 1).flat_map(|rule| [", ", rule.name]).collect();
    connection.execute_batch(&format!(
        "DROP VIEW IF EXISTS results;
         CREATE VIEW results AS
         SELECT match_id, game, seed, players, width, height, robots, collisions, vision, rounds, ending,
                seat, name, score, rank, thinking_us, fault_kind{later_rules}
         FROM seats
         JOIN matches ON matches.id = match_id
         JOIN bots ON bots.id = bot
         JOIN settings ON settings.id = setting"
    ))
}
