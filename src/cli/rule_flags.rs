//! A flag for each of the rules.

use clap::{Arg, ArgAction, ArgMatches, Command, Error};
use rectangles_core::{RULES, Rule, RuleKind, RuleLists, RuleValue, Rules};

/// With `ARE_FILTERS` they pick among stored settings, and so have no defaults.
#[derive(Default)]
pub struct RuleFlags<const ARE_FILTERS: bool>(pub RuleLists);

impl<const ARE_FILTERS: bool> clap::Args for RuleFlags<ARE_FILTERS> {
    fn augment_args(command: Command) -> Command {
        command.args(
            RULES.iter().filter(|rule| !(ARE_FILTERS && rule.follows_size())).map(|rule| flag(rule, !ARE_FILTERS)),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ARE_FILTERS: bool> clap::FromArgMatches for RuleFlags<ARE_FILTERS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let given = |rule: &Rule| matches.try_get_many::<RuleValue>(rule.name).ok().flatten();
        Ok(Self(RuleLists::new(|rule| given(rule).into_iter().flatten().copied().collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn flag(rule: &'static Rule, has_default: bool) -> Arg {
    let value_name = match rule.kind {
        RuleKind::Size => "N|WxH",
        RuleKind::Number(_) => "N",
        RuleKind::Limit => "N|none",
        RuleKind::Choice(words) => words.join("|").leak(),
    };
    let mut help = rule.help().trim_end_matches('.').to_owned();
    if has_default && !rule.follows_size() {
        help += &format!(" [default: {}]", rule.default_for(&Rules::default()));
    }
    let long: &str = rule.name.replace('_', "-").leak();
    let flag =
        Arg::new(rule.name).long(long).value_name(value_name).help(help).value_parser(|text: &str| rule.parse(text));
    if rule.follows_size() { flag } else { flag.action(ArgAction::Append).value_delimiter(',') }
}
