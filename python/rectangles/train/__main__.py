"""The command, which trains a policy and keeps a folder up to date with it."""

import argparse
import json
import shutil
import time
from pathlib import Path
from typing import Any

import numpy as np
import rectangles_kit

from . import _policy_bot
from ._learning import TEACHER, Plan, Trainer

# It makes the folder one bot, and a change of weights a new version of it.
MANIFEST = 'Manifest(command: "bot.py", sources: ["weights.npz"], keep_alive: true)\n'
# A hidden file is not part of a submission.
STATE = ".training.npz"
STATE_VERSION = 1
REPORT_SECONDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m rectangles.train",
        description="Trains a policy, and writes it as a bot. Ctrl-C stops it, and the same command goes on.",
    )
    usual = Plan()
    parser.add_argument("folder", type=Path, metavar="OUT", help="a new folder for the bot")
    parser.add_argument(
        "--against", nargs="+", metavar="BOT", help=f"they take turns (default: {' '.join(usual.against)})"
    )
    parser.add_argument("--size", help=f"the board (default: {usual.size})")
    parser.add_argument("--robots", type=int, help=f"for each player (default: {usual.robots})")
    parser.add_argument("--wet", type=int, help=f"rounds for which paint is wet (default: {usual.wet})")
    parser.add_argument("--updates", type=int, help=f"how long to train in all (default: {usual.updates})")
    parser.add_argument("--seed", type=int, help=f"(default: {usual.seed})")
    arguments = vars(parser.parse_args())
    folder = arguments.pop("folder")
    try:
        trainer = start(folder, {name: value for name, value in arguments.items() if value is not None})
        train(trainer, folder)
    except (ValueError, OSError) as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(1, "\nStopped. The same command goes on from the last line above.\n")
    print(f"Wrote {folder}. To hand it in: rectangles submit {folder} --to URL")


def start(folder: Path, flags: dict[str, Any]) -> Trainer:
    """What the flags leave out is as it was, if the folder has a training that was begun."""
    if not (folder / STATE).exists():
        if folder.exists() and any(folder.iterdir()):
            raise ValueError(f"{folder} is in use for something else; name a new folder")
        trainer = Trainer(Plan(**flags))
        print(f"Imitating {TEACHER}. This takes about half a minute.", flush=True)
        trainer.imitate()
        return trainer
    with np.load(folder / STATE) as file:
        header, *arrays = file.values()
    stored = json.loads(str(header))
    if stored["version"] > STATE_VERSION:
        raise ValueError(f"{folder / STATE} was written by a newer Rectangles")
    print(f"Going on from update {stored['done']}.")
    return Trainer(Plan(**{**stored["plan"], **flags}), (stored["done"], arrays))


def train(trainer: Trainer, folder: Path) -> None:
    last_report = time.monotonic()
    done_then = trainer.done
    while trainer.done < trainer.plan.updates:
        trainer.update()
        seconds = time.monotonic() - last_report
        if seconds >= REPORT_SECONDS or trainer.done == trainer.plan.updates:
            save(trainer, folder)
            minutes = (trainer.plan.updates - trainer.done) * seconds / (trainer.done - done_then) / 60
            progress = f"{trainer.done} of {trainer.plan.updates} updates, about {minutes:.0f} min left"
            print(f"{progress}: {trainer.take_results()}", flush=True)
            last_report = time.monotonic()
            done_then = trainer.done


def save(trainer: Trainer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    header = json.dumps({"version": STATE_VERSION, "done": trainer.done, "plan": trainer.plan._asdict()})
    for name, arrays in (STATE, [np.array(header), *trainer.arrays()]), ("weights.npz", trainer.weights):
        # An interruption then leaves the old file whole.
        draft = folder / ".draft.npz"
        np.savez(draft, *arrays)
        draft.replace(folder / name)
    # Its author may have edited these since.
    for source, name in (_policy_bot.__file__, "bot.py"), (rectangles_kit.__file__, "rectangles_kit.py"):
        if not (folder / name).exists():
            shutil.copy(source, folder / name)
    if not (folder / "bot.ron").exists():
        (folder / "bot.ron").write_text(MANIFEST)


if __name__ == "__main__":
    main()
