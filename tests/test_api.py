import pickle
from pathlib import Path

import pytest

import dnd_arena
from dnd_arena.modes import MODE_NAMES

UNITS = Path(__file__).parent / "contract" / "units.toml"


def test_the_public_names():
    names = "Fight Game InputError Odds Simulation balance fight odds replay simulate sweep"
    assert dir(dnd_arena) == names.split()
    assert all(getattr(dnd_arena, name).__doc__ for name in dir(dnd_arena))
    assert not hasattr(dnd_arena, "Match")


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_a_fight_is_the_commands(cli, mode, home):
    fight = dnd_arena.fight(seed=42, mode=mode)
    assert not home.exists()  # unlike the command, it saves nothing
    run = cli("fight", "--seed", 42, "--mode", mode, "--json")
    assert (fight.json, fight.mode, fight.seed) == (run.out, mode, "42")
    assert (fight.winner, fight.code) == (run.json["outcome"]["winner"], run.json.get("code"))


def test_the_log_is_the_commands(cli):
    printed = cli("fight", "level=2", "level=3", "--seed", 1).out.splitlines()
    assert dnd_arena.fight("level=2", "level=3", seed=1).log == tuple(printed[:-2])


def test_replay_takes_a_seed_a_code_or_a_file(tmp_path, monkeypatch):
    fight = dnd_arena.fight()
    monkeypatch.chdir(tmp_path)
    Path("kept").write_text(fight.json, "utf-8")
    for source in (fight.seed, int(fight.seed), fight.code, "kept", Path("kept")):
        assert dnd_arena.replay(source) == fight
    assert pickle.loads(pickle.dumps(fight)) == fight != dnd_arena.fight()
    with pytest.raises(dnd_arena.InputError, match="cannot read"):
        dnd_arena.replay(Path("missing"))


def test_odds():
    hero = "level=4,str=15,dex=14,con=12,hp=31,weapon=shortsword,armor=scale mail"
    odds = dnd_arena.odds(hero, "level=6")
    assert (odds.win, odds.loss, odds.draw) == pytest.approx((0.820243921, 0.179756079, 0))


def test_variants_and_own_units():
    options = {"mode": "army", "variant": "stack", "content": str(UNITS)}
    assert dnd_arena.odds("1 marine", "1 élite", **options) == dnd_arena.Odds(0, 1, 0)
    fight = dnd_arena.fight("1 marine", "1 élite", **options)
    assert fight.winner == 1 and '"stack"' in fight.json


def test_bad_input_raises_a_value_error_that_names_the_cause():
    assert issubclass(dnd_arena.InputError, ValueError)
    with pytest.raises(dnd_arena.InputError, match="nearest: Dagger"):
        dnd_arena.fight("weapon=dager")
    with pytest.raises(dnd_arena.InputError, match="no exact odds"):
        dnd_arena.odds("easy", "hard", mode="tactics")


def test_a_side_may_be_a_dict_or_a_path(tmp_path):
    typed = dnd_arena.fight("name=Bo,level=4,weapon=dagger", "level=2", seed=1)
    path = tmp_path / "foe"
    path.write_text("level = 2", "utf-8")
    side = {"Name": "Bo", "level": 4, "weapon": "dagger", "armor": None}
    assert dnd_arena.fight(side, path, seed=1) == typed
    assert dnd_arena.odds({"units": ["2 marines"]}, {"units": "1 marine"}, mode="army").win == 1
    with pytest.raises(dnd_arena.InputError, match=r"side A: unknown field 'levle' \(nearest: l"):
        dnd_arena.fight({"levle": 4})
