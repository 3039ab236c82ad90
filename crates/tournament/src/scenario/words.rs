//! A scenario as a command that can be pasted into a shell.

use rectangles_base::shell_line;
use rectangles_bots::BotSpec;

use super::set_up::Scenario;

impl Scenario {
    /// Everything that is set, apart from the bots, by its name in a file.
    pub(super) fn settings(&self) -> Vec<(&'static str, Vec<String>)> {
        fn texts<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
            values.into_iter().map(|value| value.to_string()).collect()
        }
        let rules = self.rules.iter().map(|(rule, values)| (rule.name, texts(values)));
        let others = [
            ("start_ms", texts(self.start_ms)),
            ("move_ms", texts(self.move_ms)),
            ("total_ms", texts(self.total_ms)),
            ("players", texts(&self.players)),
            ("games", texts(self.games)),
            ("gauntlet", texts(self.gauntlet.then_some(true))),
            ("fixed", texts(self.fixed)),
            ("sample", texts(self.sample)),
            ("seed", texts(self.seed)),
        ];
        rules.chain(others).filter(|(_, values)| !values.is_empty()).collect()
    }

    /// The arguments that give a command this scenario.
    pub fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = self.bots.iter().map(ToString::to_string).collect();
        for (name, values) in self.settings() {
            words.push(format!("--{}", name.replace('_', "-")));
            let is_switch = values == ["true"];
            if !is_switch {
                words.push(values.join(","));
            }
        }
        words.extend(self.adjudicate.then(|| "--adjudicate".to_owned()));
        // A command names each bot, so it must ask for what those from a list get unasked.
        let has_listed_bots = self.bots.iter().any(BotSpec::is_from_a_list);
        words.extend(if has_listed_bots { self.host.as_for_handed_in() } else { self.host }.words());
        words
    }
}

pub fn command_line(command: &str, words: &[String]) -> String {
    format!("rectangles {command} {}", shell_line(words))
}
