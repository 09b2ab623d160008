import time

from dnd_arena.net.client import Phase
from dnd_arena.net.protocol import Join, Resume
from dnd_arena.rulesets.tactics.actions import Defend, Stance
from dnd_arena.rulesets.tactics.rules import defences
from tests.net.harness import STANCE, steps_of, token, until


def test_an_idle_player_forfeits(network):
    network.serve(turn_seconds=0.2)
    _, other, turn = network.pair()
    assert 0 <= turn["seconds"] <= 0.2
    assert other.next("end")["outcome"] == {"winner": 1 - turn["seat"], "reason": "out of time"}


def test_an_action_restarts_the_clock_but_reconnecting_does_not(network):
    network.serve(turn_seconds=100)
    mover, _, _ = network.pair()
    time.sleep(0.5)
    again = network.wire().greet("resume", token=mover.token)
    left = again.next("turn")["seconds"]
    assert left <= 99.5
    assert again.send("act", step=1, action=STANCE).next("turn")["seconds"] > left


def test_a_player_who_stays_away_forfeits_whoever_is_to_move(network):
    network.serve(away_seconds=0.2)
    mover, other, turn = network.pair()
    other.connection.close()
    assert mover.next("end")["outcome"] == {"winner": turn["seat"], "reason": "away too long"}
    late = network.wire().greet("resume", token=other.token)
    assert late.next("end") == mover.heard[-1]
    assert late.steps() == mover.steps()


def test_the_opponent_sees_a_player_leave_and_return_in_time(network):
    network.serve(away_seconds=1)
    secret = token()
    leaver, stayer = network.client(Join(secret, "Bea")), network.client()
    until(lambda: leaver.was_live and stayer.was_live, leaver, stayer)
    assert stayer.seconds_to_return(leaver.seat) is None
    leaver.close()
    until(lambda: stayer.seconds_to_return(leaver.seat), stayer)
    network.client(Resume(secret))
    until(lambda: stayer.seconds_to_return(leaver.seat) is None, stayer)
    assert not stayer.poll(timeout=1.1)
    assert stayer.phase is Phase.PLAYING
    assert 0 < stayer.seconds_left() < 179


def test_an_unanswered_defence_takes_the_likeliest_choice(network):
    network.serve(defence_seconds=0.05)
    attacker, defender = network.client(), network.client(team=("Aldric",))

    def blow_was_answered():
        if defender.decision and not defender.match.state.incoming:
            defender.act(Stance())
        steps = defender.match.steps if steps_of(defender) else []
        return any(step.state.incoming for step in steps[:-1])

    until(blow_was_answered, defender, playing=[attacker])
    steps = defender.match.steps
    asked = next(number for number, step in enumerate(steps) if step.state.incoming)
    chances = defences(steps[asked].state)
    assert len(set(chances.values())) > 1
    answer = steps[asked + 1]
    assert isinstance(answer.action, Defend)
    assert (answer.seat, chances[answer.action.defence]) == (defender.seat, max(chances.values()))
