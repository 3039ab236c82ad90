//! Runs each seat's own instances of its systems, and turns a panic into that seat's fault.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::Instant;

use bevy_ecs::prelude::*;
use bevy_ecs::system::{BoxedSystem, RunSystemError};

use super::casting::Crews;
use super::resolve::{Players, Referee};
use super::{Fault, FaultKind, Part};
use crate::game::Seat;

/// Whose a system instance is. Its parameters each take a copy when it is initialised, and so need no look-up later.
#[derive(Clone)]
pub struct Binding {
    pub seat: Seat,
    pub crew: usize,
    pub part: Part,
    pub seed: u64,
}

/// The binding of the system that is being initialised.
#[derive(Resource)]
struct NextBinding(Binding);

impl FromWorld for Binding {
    fn from_world(world: &mut World) -> Self {
        world.get_resource::<NextBinding>().expect("only a registered strategy can use this system parameter").0.clone()
    }
}

/// One part of one seat's recipe.
pub struct Turn {
    binding: Binding,
    /// Made when it first has robots, since many stages never start.
    system: Option<BoxedSystem>,
}

impl Turn {
    pub fn new(binding: Binding) -> Self {
        Self { binding, system: None }
    }

    fn run(&mut self, world: &mut World) -> Result<(), String> {
        let system = self.system.get_or_insert_with(|| {
            world.insert_resource(NextBinding(self.binding.clone()));
            let mut system = (self.binding.part.strategy.new_system)();
            system.initialize(world);
            system
        });
        let result = system.run_without_applying_deferred((), world);
        if system.has_deferred() {
            system.apply_deferred(world);
        }
        match result {
            Ok(()) | Err(RunSystemError::Skipped(_)) => Ok(()),
            Err(RunSystemError::Failed(error)) => Err(format!("failed: {error}")),
        }
    }
}

/// The system that takes these turns, in order.
pub fn take_turns(mut turns: Vec<Turn>) -> impl FnMut(&mut World) {
    move |world| {
        let mut started = Instant::now();
        for turn in &mut turns {
            if world.resource::<Crews>().members(turn.binding.crew).is_empty() {
                continue;
            }
            let result = catch_panic(|| turn.run(world));
            let Binding { seat, ref part, .. } = turn.binding;
            let ended = Instant::now();
            Players::charge(world, seat, ended - std::mem::replace(&mut started, ended));
            if let Err(cause) = result.flatten() {
                let message = format!("the {} `{}` {cause}", part.strategy.job.name(), part.strategy.name);
                let round = world.resource::<Referee>().next_round();
                Players::fault(world, seat, Fault { kind: FaultKind::Crash, round, message });
            }
        }
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs a strategy's code. Its panic is reported as a fault with its place, so the usual hook stays quiet about it.
pub fn catch_panic<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CATCHING.get() {
                return usual(info);
            }
            let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
            CAUGHT.set(format!("panicked{place}: {}", info.payload_as_str().unwrap_or("no message")));
        }));
    });
    CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    CATCHING.set(false);
    result.map_err(|_| CAUGHT.take())
}
