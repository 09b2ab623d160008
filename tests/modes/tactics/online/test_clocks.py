"""The server's clocks, on time that the tests move."""

import asyncio

from dnd_arena.modes.tactics.online.client import Phase
from dnd_arena.modes.tactics.online.event_loop import Clock
from dnd_arena.modes.tactics.online.protocol import Join, Resume
from dnd_arena.modes.tactics.rules.actions import Defend, Stance
from dnd_arena.modes.tactics.rules.ruleset import defences
from tests.modes.tactics.online.harness import STANCE, steps_of, token, until


def test_the_real_clock_calls_timers_in_order_unless_they_are_cancelled():
    async def run():
        clock, called = Clock(), []
        clock.call_later(0.002, lambda: called.append("second"))
        clock.call_later(0, lambda: called.append("cancelled")).cancel()
        clock.call_later(-9, lambda: called.append("first"))
        await clock.sleep(0.003)
        return called

    assert asyncio.run(run()) == ["first", "second"]


def test_an_idle_player_forfeits(network):
    server = network.serve()
    _, other, turn = network.pair()
    assert turn["seconds"] == 180
    network.pass_time(179)
    assert server.matches == 1
    network.pass_time(1)
    assert other.next("end")["outcome"] == {"winner": 1 - turn["seat"], "reason": "out of time"}


def test_an_action_restarts_the_clock_but_reconnecting_does_not(network):
    network.serve(turn_seconds=100)
    mover, _, _ = network.pair()
    network.pass_time(40)
    again = network.wire().greet("resume", token=mover.token)
    assert again.next("turn")["seconds"] == 60
    assert again.send("act", step=1, action=STANCE).next("turn")["seconds"] == 100


def test_a_player_who_stays_away_forfeits_whoever_is_to_move(network):
    network.serve()
    mover, other, turn = network.pair()
    other.connection.close()
    assert mover.next("presence")["away"][1 - turn["seat"]] == 120
    network.pass_time(120)
    assert mover.next("end")["outcome"] == {"winner": turn["seat"], "reason": "away too long"}
    late = network.wire().greet("resume", token=other.token)
    assert late.next("end") == mover.heard[-1]
    assert late.steps() == mover.steps()


def test_the_opponent_sees_a_player_leave_and_return_in_time(network):
    server = network.serve()
    secret = token()
    leaver, stayer = network.client(Join(secret, "Bea")), network.client()
    until(lambda: leaver.was_live and stayer.was_live, leaver, stayer)
    assert stayer.seconds_to_return(leaver.seat) is None
    leaver.close()
    until(lambda: stayer.seconds_to_return(leaver.seat), stayer)
    network.pass_time(119)
    back = network.client(Resume(secret))
    until(lambda: back.was_live and stayer.seconds_to_return(leaver.seat) is None, stayer, back)
    network.pass_time(2)
    assert (server.matches, stayer.poll(), stayer.phase) == (1, False, Phase.PLAYING)
    assert 0 < back.seconds_left() <= 61


def test_an_unanswered_defence_takes_the_likeliest_choice(network):
    network.serve()
    attacker, defender = network.client(), network.client(team=("Aldric",))

    def is_attacked():
        if defender.decision and not defender.match.state.incoming:
            defender.act(Stance())
        return defender.decision

    until(is_attacked, defender, playing=[attacker])
    before = steps_of(defender)
    network.pass_time(30)
    until(lambda: steps_of(defender) > before, defender)
    steps = defender.match.steps
    asked = next(number for number, step in enumerate(steps) if step.state.incoming)
    chances = defences(steps[asked].state)
    assert len(set(chances.values())) > 1
    answer = steps[asked + 1]
    assert isinstance(answer.action, Defend)
    assert (answer.seat, chances[answer.action.defence]) == (defender.seat, max(chances.values()))
