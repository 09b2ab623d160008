"""Whatever keys are pressed, the career keeps its rules."""

import os
import tempfile
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from dnd_arena.modes.arena.saved import Careers
from dnd_arena.modes.gladiator.gear import ARMORS_BY_NAME, WEAPONS_BY_NAME, price
from tests.modes.arena.screens.careers import caspian, stored
from tests.storage.samples import doomed
from tests.ui.harness import Player

ITEMS = WEAPONS_BY_NAME | ARMORS_BY_NAME
KEYS = [*"abcdeflsrynx12 ?", "enter", "esc", "up", "down", "backspace"]


def spent(career):
    return sum(price(ITEMS[name]) for name in career.owned)


class Career(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.environment = mock.patch.dict(os.environ, DND_ARENA_HOME=self.folder.name)
        self.environment.start()
        self.player = None

    def teardown(self):
        if self.player:
            self.player.close()
        self.environment.stop()
        self.folder.cleanup()

    @initialize(start=st.sampled_from([None, caspian(gold=70), caspian(best_win=11), doomed()]))
    def begin(self, start):
        if start:
            stored(start)
        self.player = Player()
        self.before = self.saved()

    def saved(self):
        store = self.player.app.store
        living = Careers(store).living()
        ended = [career for career in Careers(store).hall_of_fame() if not career.alive]
        return living and living.career, ended, store.matches.count_finished()

    @rule(keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=4))
    def press(self, *, keys):
        for key in keys:
            if not (self.player.screen.title == "Main Menu" and key in ("l", "n", "enter")):
                self.player.press(key)
                self.check_the_step()

    @rule(
        path=st.sampled_from(["aybyr", "abnyr", "d", "d1", "d12", "ba", "bb"]),
        last=st.integers(0, 9),
    )
    def set_out(self, path, last):
        """Random keys seldom get far, so this walks from the main menu to a deed."""
        while self.player.screen.title != "Main Menu":
            self.press(keys=["esc"])
        deed = ["enter", "y"] if path[0] == "d" else ["abcdefghis"[last]] * (path[0] == "b")
        self.press(keys=[*path, *deed])

    @rule()
    def reload(self):
        self.player.close()
        self.player = Player()
        assert self.saved() == self.before

    @invariant()
    def draws(self):
        assert self.player.screen.title[:40] in self.player.text

    def check_the_step(self):
        (was, ended_before, fights_before), now = self.before, self.saved()
        career, ended, fights = self.before = now
        assert all(one in ended for one in ended_before), "the dead and the retired never change"
        assert fights - fights_before in ((0, 1) if was else (0,)), "only the living fight"
        if career is None:
            return
        assert career.gold >= 0
        if was is None:
            assert (career.gold, career.experience, career.highest_open) == (0, 0, 1)
        elif fights == fights_before:
            assert career.gold + spent(career) == was.gold + spent(was)
            assert (career.experience, career.best_win) == (was.experience, was.best_win)
        else:
            assert career.highest_open - was.highest_open in (0, 1)
            assert career.gold > was.gold and career.owned == was.owned


TestCareer = Career.TestCase
TestCareer.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=15)
