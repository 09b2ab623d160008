"""Writes the samples that tests/golden/challenges lacks. scripts/goldens runs it."""

from pathlib import Path

from msgspec import json

from dnd_arena.modes.gauntlet.challenges.packing import FORMAT
from dnd_arena.modes.gauntlet.challenges.puzzles import puzzle_code, read_puzzle
from dnd_arena.modes.gauntlet.challenges.runs import read_run, shared_run
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.setup import Content
from tests.modes.gauntlet.challenges.shared import HAUNTED, finished, positions, started
from tests.modes.gauntlet.rules.bouts import CONTENT, play_at_random

FOLDER = Path(__file__).parents[3] / "golden" / "challenges"


def position_fields(puzzle):
    state, bout = puzzle.state, puzzle.state.bout
    return {
        "name": state.setup.name,
        "bout": state.number,
        "gladiator": [state.gladiator.level, *state.gladiator.scores],
        "perks": [perk.name for perk in state.gladiator.perks],
        "foe": [bout.foe.name, bout.foe.hp, bout.intent.name],
        "round": [bout.round, bout.hp, bout.stamina, bout.foe_hp, bout.poisoned, bout.hit_last],
        "dice": list(bout.dice),
        "cost": puzzle.cost,
    }


def _samples(content):
    given_up = started("dragon " * 28, content, name="Þorgeir 李雷", school="Twin")
    given_up.concede(0)
    haunted = finished(HAUNTED, content, tier=3)
    runs = [
        shared_run(finished(2**63 + 7, content, name="Cassia")),
        shared_run(haunted),
        shared_run(finished("daily 2027-03-01", content), again=True),
        shared_run(given_up),
        shared_run(finished(f"7+g3.4.0.{'李' * 40}", content, name="W" * 40)),
    ]
    late = positions(play_at_random(started(HAUNTED, content), 3))[-1], positions(haunted)[-1]
    return {
        "content": content,
        "runs": {run.code: read_run(run.code) for run in runs},
        "puzzles": {
            code: position_fields(read_puzzle(code, lambda: [content]))
            for code in map(puzzle_code, late)
        },
    }


def _of_built_in_content():
    match = started(HAUNTED, MODE.content)
    match.concede(0)
    return f"{shared_run(match).code}\n".encode()


def write_missing(folder):
    def samples():
        content = json.decode(json.encode(CONTENT), type=Content)
        return json.encode(_samples(content)) + b"\n"

    folder.mkdir(parents=True, exist_ok=True)
    for name, make in (
        (f"format-{FORMAT}.json", samples),
        (f"built-in-rules-{MODE.rules.version}.txt", _of_built_in_content),
    ):
        if not (folder / name).exists():
            (folder / name).write_bytes(make())
            print(f"Wrote {folder / name}")


if __name__ == "__main__":
    write_missing(FOLDER)
