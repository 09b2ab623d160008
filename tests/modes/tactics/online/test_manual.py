"""The manual is all that a client's author has, so it is held to the code."""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import get_args

from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online import protocol
from dnd_arena.modes.tactics.online.limits import MESSAGE_BYTES, Limits
from tests.modes.tactics.online.harness import WAIT, finish

DOCS = Path(__file__).parents[4] / "docs"
MANUAL = "".join((DOCS / page).read_text("utf-8") for page in ("online.rst", "protocol.rst"))


def test_the_example_bot_plays_a_whole_match(network):
    network.serve()
    source = textwrap.dedent(re.search(r"code:: python\n((?:\n|   .*\n)+)", MANUAL)[1])
    command = [sys.executable, "-c", source, network.address.url]
    bot = network.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    network.callback(bot.kill)
    opponent = network.client()
    finish(opponent)
    outcome = opponent.record.outcome
    assert outcome.reason == "last team standing"
    assert bot.communicate(timeout=WAIT)[0] == (
        "Lost\n" if outcome.winner == opponent.seat else "Won\n"
    )
    assert bot.returncode == 0


def test_the_recipe_for_a_record_verifies(network, cli, tmp_path):
    network.serve()
    watcher = network.wire().greet("watch")
    watcher.next("waiting")
    finish(network.client(), network.client())
    start, end = watcher.next("start"), watcher.next("end")
    record = {
        "format": 1,
        "mode": "tactics",
        "rules": 1,
        "setup": start["setup"],
        "seed": end["seed"],
        "outcome": end["outcome"],
        "actions": [step["action"] for step in watcher.steps()[1:]],
        "events": [event for step in watcher.steps() for event in step["events"]],
    }
    (tmp_path / "match.json").write_text(json.dumps(record))
    assert cli("replay", str(tmp_path / "match.json"), "--verify").status == 0


def test_every_message_action_and_event_is_described_with_its_fields():
    rules = MODE.rules_by_version[protocol.NEWEST_RULES]
    shared = protocol.Hello.__struct_fields__
    assert all(re.search(f'``"?{name}', MANUAL) for name in shared)
    messages = get_args(protocol.Greeting | protocol.Request | protocol.ServerMessage)
    entries = re.findall(r"(?m)^``(\w+)``(.*(?:\n+  .*)*)", MANUAL)
    for kind in (*messages, *rules.action_types, *rules.event_types):
        fields = [name for name in kind.__struct_fields__ if name not in shared]
        described = [text for tag, text in entries if tag == kind.__struct_config__.tag]
        assert any(all(f"``{name}``" in text for name in fields) for text in described), kind
    assert set(protocol.Code) <= {tag for tag, _ in entries}


def test_the_stated_limits_are_the_servers():
    rows = {
        "Each order": Limits.turn_seconds,
        "Each defence": Limits.defence_seconds,
        "Without a connection": Limits.away_seconds,
        "Bytes in": MESSAGE_BYTES,
        "Messages a second": Limits.messages_a_second,
        "Seconds to send": Limits.hello_seconds,
        "Connections  ": Limits.connections,
        "Connections from": Limits.connections_an_address,
        "Waiting rooms": Limits.waiting_rooms,
        "Matches in progress": Limits.matches,
        "Output that": Limits.unread_bytes // 1_000_000,
    }
    for label, limit in rows.items():
        assert re.search(rf"(?m)^{label}\D* {limit:,} ", MANUAL), label
