"""Racing a code and solving a puzzle, each in a data folder of the receiver's own."""

import re
from functools import partial
from itertools import pairwise

import pytest
from msgspec.structs import replace

from dnd_arena.modes.gauntlet.challenges.puzzles import Puzzle, puzzle_code, read_puzzle
from dnd_arena.modes.gauntlet.challenges.runs import read_run, shared_run
from dnd_arena.modes.gauntlet.explain import line_text
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.report import costliest
from dnd_arena.modes.gauntlet.review import best_line, review_run
from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick
from dnd_arena.modes.gauntlet.saved_races import races
from dnd_arena.modes.gauntlet.saved_runs import finished_runs, highest_tier
from dnd_arena.modes.gauntlet.screens import starting
from dnd_arena.modes.gauntlet.screens.menu import GauntletMenu, open_race
from dnd_arena.modes.gauntlet.solver.solutions import solution_for
from dnd_arena.ui.terminal.inputs import Pasted
from tests.modes.gauntlet.challenges.shared import HAUNTED, finished, no_files, started
from tests.modes.gauntlet.rules.bouts import play_until, run_in_bout, with_foes
from tests.modes.gauntlet.screens.runs import at_gate, fight, finish_run, in_bout
from tests.storage.faults import full_disk
from tests.ui.harness import Player, run_script

pytestmark = pytest.mark.usefixtures("small_gauntlet")
DAY = "2027-03-01"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Changes to the data folder of the player with that name."""
    monkeypatch.setattr(starting, "today", lambda: DAY)
    return lambda name: monkeypatch.setenv("DND_ARENA_HOME", str(tmp_path / name))


def racing(code, **options):
    return Player(seed=None, first=partial(open_race, code), **options)


def pasted(text):
    return Player(seed=None, first=open_menu).feed(Pasted(text))


def open_menu(app):
    return GauntletMenu(app, lambda: open_menu(app))


def give_up(player):
    return player.press("esc", "b", "y")


def given_up_at(gate, seed=1, **side):
    match = play_until(
        started(seed, MODE.content, **side),
        lambda state: (state.number, state.phase) == (gate, "gate"),
    )
    match.concede(0)
    return shared_run(match)


def copied(player, key="c"):
    return player.press(key).machine.take_copied()


def test_a_run_is_raced_in_another_folder_and_the_answer_is_compared_at_home(folder):
    folder("sender")
    sender = give_up(fight(in_bout(seed=None)).press("enter", "enter"))
    code = read_run(invitation := copied(sender)).code
    assert (
        "retired after 1 win, with 60 points" in invitation and read_run(sender.text).code == code
    )
    hall = sender.press("enter", "h")
    assert read_run(hall.text).code == read_run(copied(hall, "s")).code == code

    folder("receiver")
    receiver = give_up(pasted(invitation).press("enter", "enter"))
    assert "wins by 60 points" in receiver.text and "first try" in receiver.text
    answer = copied(receiver)
    assert read_run(receiver.text) == read_run(answer)
    assert re.search(r"tier 1 +lost +0 +60", receiver.press("enter", "h", "v").text)
    assert "wins by 60 points" in receiver.press("a").text

    folder("sender")
    home = pasted(answer)
    assert re.search(r"You beat \w+ by 60 points", home.text)
    assert [race.own.code for race in races(home.app.store)] == [code]


def test_each_gate_shows_how_the_sender_stood_and_no_more():
    rival = given_up_at(2, HAUNTED)
    player, hps = racing(rival.code).press("enter", "enter"), rival.result.gate_hps
    seen = []
    while len(seen) < 3:
        if "choose a foe" in player.screen.title:
            seen += [row.strip() for row in player.text.splitlines() if "Ada" in row]
        fight(player.press("enter"))
    assert seen == [
        f"Ada came here with {hps[0]} hp.",
        f"Ada came here with {hps[1]} hp and 60 points. You are level.",
        "Ada retired after 1 win, with 60 points. You lead by 60.",
    ]


def test_a_race_feeds_no_ranked_run_and_only_its_first_try_is_listed(small_gauntlet):
    small_gauntlet(with_foes())
    ranked = at_gate(seed=None)
    rival = shared_run(finished(HAUNTED, with_foes(), tier=4, name="W" * 40))
    player = finish_run(racing(rival.code, size=(80, 23)))
    store = player.app.store
    assert player.screen.state.fate == "champion" and read_run(player.text).result.wins == 15
    assert "…" not in player.text.split("Hit points")[1].splitlines()[1]
    assert (finished_runs(store), highest_tier(store)) == ([], 1)
    assert [run.listing.id for run in starting.runs_in_progress(player.app)] == [
        ranked.screen.run.session.saved.id
    ]
    first = races(store)
    again = give_up(player.press("n"))
    assert "does not count" in again.text and read_run(copied(again)).result.again
    assert races(store) == first and len(first) == 1


def test_a_second_try_is_not_listed_by_the_player_who_gets_it_back():
    own = read_run(copied(give_up(at_gate(seed=HAUNTED))))
    match = finished(HAUNTED, name="Bo")
    player = racing(shared_run(match, again=True).code)
    assert "Bo had seen these dice before" in player.text and not races(player.app.store)
    assert "does not count" in give_up(racing(own.code)).text


def test_a_race_goes_on_where_it_was_left_and_cannot_be_rehearsed_beside_itself():
    code = given_up_at(2).code
    state = racing(code).press("enter", "enter", "enter").screen.state
    assert racing(code).screen.state == Player(seed=None).screen.state == state
    menu = pasted(given_up_at(3).code)
    assert "the same dice in progress" in menu.text and "Continue your race" in menu.text


def test_racing_the_daily_asks_first_and_spends_its_listed_try(folder):
    code = given_up_at(2, f"daily {DAY}").code
    player = racing(code)
    assert "spends your listed try" in player.text
    assert "Only your first try" in player.press("n", "down").text.replace("│", "")
    race = racing(code).press("y").press("enter", "enter")
    assert Player(seed=None, first=open_menu).press("d").screen.run.rival == read_run(code)
    daily = give_up(race).press("enter", "d")
    assert daily.screen.run.context.standing == "again"


def test_the_daily_in_progress_cannot_be_rehearsed_and_once_over_is_compared(folder):
    code = given_up_at(2, f"daily {DAY}").code
    daily = Player(seed=None).press("p", "d", "enter", "enter")
    assert "the same dice in progress" in pasted(code).text
    give_up(daily)
    assert "Ada wins by 60" in pasted(code).text


def test_an_end_that_is_not_saved_shows_no_code():
    player = at_gate(seed=None)
    player.app.store.finish_writing()
    with full_disk(at=0):
        give_up(player).press("u")
        assert player.screen.title == "Retired"
        assert "stays secret" in player.text and not player.screen.copyable()
        hall = player.press("enter", "p", "h")
        assert "stays secret" in hall.text and not hall.screen.copyable()


def test_a_race_that_goes_on_unsaved_does_not_count():
    player = racing(given_up_at(2).code).press("enter", "enter")
    player.app.store.finish_writing()
    with full_disk(at=0):
        give_up(player).press("u")
        assert "it went on unsaved" in player.text and not races(player.app.store)


def test_the_senders_file_is_found_whatever_the_content_folder_has(tmp_path, home):
    sent = tmp_path / "sent.toml"
    sent.write_text("[gauntlet.terms]\nhp = 77\n")
    code = read_run(copied(give_up(at_gate(content=[sent])))).code
    (home / "content").mkdir()
    (home / "content" / "own.toml").write_text("[gauntlet.terms]\nrest = 9\n")
    assert "sender's content file" in pasted(code).text
    terms = racing(code, content=[sent]).screen.state.setup.content.terms
    assert (terms.hp, terms.rest) == (77, MODE.content.terms.rest)
    assert racing(given_up_at(2, 5).code).screen.state.setup.content == MODE.content


def test_plain_mode_takes_a_code_a_line_at_a_time():
    code = given_up_at(2).code
    player = Player(plain=True)
    assert "not whole" in player.say("p", f"Beat this: {code[:30]}")
    assert "You have Ada to beat" in player.say(code[30:])
    assert "Ada came here with" in player.say("1", "1")
    assert "Ada wins by 60 points" in (ending := player.say("esc", "b", "y"))
    assert read_run(ending).course == read_run(code).course


def test_the_real_command_races_what_another_folder_finished(tmp_path):
    def give_up_in(name, *first, command=()):
        lines, env = [*first, "1", "1", "esc", "b", "y"], {"DND_ARENA_HOME": str(tmp_path / name)}
        return run_script(lines, *command, env=env).stdout

    sent = give_up_in("a", "p", "n")
    raced = give_up_in("b", command=["race", re.search(r"Challenge code: \S+", sent)[0]])
    foes = [re.findall(r"(?s)Boss: .*?\n\d+ hp", text) for text in (sent, raced)]
    assert "A dead heat" in raced and foes[0] == foes[1] != []


def say(player, *actions):
    """Plays in plain mode, with tricks that name their new faces."""
    lines = (
        f"{each.attack} {each.defence}"
        if isinstance(each, Place)
        else " ".join(map(str, (each.trick, *each.old, *each.new)))
        for each in actions
    )
    return player.say(*lines)


def test_a_position_from_a_run_in_progress_is_shared_as_a_puzzle():
    player = fight(in_bout(seed=4), lambda bout: Place(*sorted(bout.dice)))
    choice = costliest(review_run(player.screen.run.match.steps), 1)[0][1]
    assert player.screen.run.match.outcome is None
    text = copied(player.press("v", "s"))
    assert read_puzzle(text, no_files).state.bout == choice.bout
    solver = racing(text, plain=True)
    answer = say(solver, choice.action)
    assert (
        f"Your line cost {choice.cost:.1f} hp" in answer and line_text(choice.best_line) in answer
    )
    assert f"made here cost {choice.cost:.1f} hp" in answer
    solver.say("n")
    while (run := solver.screen.run).state.phase == "bout":
        answer = say(solver, *best_line(run.bout_tasks()[0].value, run.state.bout))
    assert "Solved" in answer and len(solver.app.store.matches.unfinished()) == 1


def test_a_puzzle_judges_each_line_up_to_a_roll():
    state = run_in_bout().state
    state = replace(state, bout=replace(state.bout, dice=(2, 9, 16)))
    player = racing(puzzle_code(Puzzle(state, 0)), plain=True)
    say(player, UseTrick("Nudge", (9,), (7,)), UseTrick("Reroll", (16,), ()))
    answer = say(player, Place(*sorted(player.screen.state.bout.dice)))
    judge, costs = solution_for(state.bout.fighter, state.bout.foe, state.bout.hp), []
    for before, step in pairwise(player.screen.run.match.steps[1:]):
        values = judge.choice_values(before.state.bout)
        costs.append(max(values.values()) - values[step.action])
    assert f"Your line cost {sum(costs):.1f} hp" in answer and answer.count("Best: ") == 2
    assert "Yours: Nudge 9 to 7; Reroll the 16" in answer
