import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import read_fields
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.sides import Side, build_setup, make_setup


def side(text):
    return MODE.parse_side(read_fields(MODE, text))


def teams(setup):
    return [[member.name for member in team.members] for team in setup.teams]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hard", Side("hard")),
        ("map=Random", Side(map="random")),
        (" Easy ", Side("easy")),
        ("bot=hard,team=Aldric+Dara+Edda", Side("hard", ("Aldric", "Dara", "Edda"))),
        ("random, TEAM = goro + HANA +", Side("random", ("Goro", "Hana"))),
        ("team=fenn,livia,map=ford", Side("normal", ("Fenn", "Livia"), "Ford")),
    ],
)
def test_a_side_parses(text, expected):
    assert side(text) == expected


def test_a_side_can_be_a_toml_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "side.toml"
    path.write_bytes(b'\xef\xbb\xbfBot = "Hard"\r\nteam = ["dara ", "Goro"]\r\n')
    assert side(str(path)) == Side("hard", ("Dara", "Goro"))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("herd", "nearest: hard"),
        ("team=Aldrik", "nearest: Aldric"),
        ("team=", "1 to 3 characters, not 0"),
        ("team=Aldric+Dara+Edda+Goro", "1 to 3 characters, not 4"),
        ("team=Dara+dara", "Dara is in the team twice"),
        ("map=ruin", "nearest: Ruins"),
        ("tean=Dara", "nearest: team"),
    ],
)
def test_a_bad_side_is_refused_with_its_cause(text, problem):
    with pytest.raises(InputError, match=problem):
        side(text)


def test_what_a_side_leaves_out_follows_from_the_seed():
    drawn = [make_setup(None, None, "standard", Seed.of(seed)) for seed in (*range(12), 0)]
    assert drawn[0] == drawn[-1]
    assert len({setup.map.name for setup in drawn}) == 3
    assert len({setup.teams for setup in drawn}) == 12
    assert all(len(team) == 3 for setup in drawn for team in teams(setup))

    given = make_setup(side("team=Dara"), None, "standard", Seed.of(0))
    assert teams(given) == [["Dara"], teams(drawn[0])[1]]
    assert (given.map, given.round_limit) == (drawn[0].map, 100)


def test_the_sides_must_agree_on_the_map():
    with pytest.raises(InputError, match="different maps"):
        make_setup(side("map=Ford"), side("map=Ruins"), "standard", Seed.of(0))


def test_players_names_are_cleaned_and_told_apart():
    setup = build_setup([["Dara"], ["Dara"]], ["Sam\x1b", " sam"], "ford")
    assert MODE.side_names(setup) == ("Sam (A)", "sam (B)")
