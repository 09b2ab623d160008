import pytest

from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.rules.objectives import variant_of
from dnd_arena.modes.tactics.saved import LobbyChoices
from dnd_arena.storage.notes import StorageKey
from tests.modes.tactics.rules.user_content import CHARACTER, MAP
from tests.modes.tactics.screens.games import in_menu, launch, row_with

NAMES = list(STANDARD.roster)


def teams_of(player):
    return [[member.name for member in team.members] for team in player.screen.session.setup.teams]


def test_quick_start_is_one_key_to_a_full_game_against_the_computer():
    player = in_menu().press("a")
    assert player.screen.session.bots == (None, "normal")
    assert [len(team) for team in teams_of(player)] == [3, 3]
    assert player.screen.ready


def test_the_lobby_starts_the_game_that_was_chosen():
    player = in_menu().press("b", "s")
    assert "Pick a team first" in player.text
    player.press("a", "b", "d", "y")
    assert "► s. Start Game" in player.text
    player.press("b", "c", "d", "a", "y", "s")
    assert teams_of(player) == [[NAMES[1], NAMES[3]], [NAMES[0]]]
    assert player.screen.session.setup.map == list(STANDARD.maps.values())[1]
    assert player.screen.session.bots == (None, "hard")
    assert player.screen.session.setup.round_limit is None


def test_hot_seat_teams_are_picked_in_turn_and_the_second_starts_the_game():
    player = in_menu().press("c", "d").type("Bea").press("a")
    assert "Team Management: Player 1" in player.text
    player.press("a", "b", "c", "y")
    assert "Team Management: Bea" in player.text
    player.press("c", "e", "y")
    assert teams_of(player) == [NAMES[:3], [NAMES[2], NAMES[4]]]
    assert player.screen.session.seats == (0, 1)


def test_a_team_has_one_to_three_characters():
    player = in_menu().press("b", "a", "y")
    assert "at least one character" in player.text
    assert "The team is full" in player.press("a", "b", "c", "d").text
    assert f"Player: {NAMES[0]}, {NAMES[2]}, {NAMES[3]}." in player.press("b", "d").text


def test_a_half_picked_team_is_there_after_a_restart():
    in_menu().press("b", "a", "e")
    assert NAMES[4] in launch().press("m", "b").text


def test_saved_choices_from_another_roster_are_mended():
    stale = LobbyChoices((("Nobody", NAMES[0], NAMES[0]), ()), "Atlantis", "brutal")
    player = in_menu()
    player.app.store.notes.put(StorageKey("tactics lobby computer", object), stale)
    player.press("b", "s")
    assert teams_of(player)[0] == [NAMES[0]]
    assert player.screen.session.bots == (None, "normal")


def test_every_sheet_and_map_fits_in_80_by_24():
    player = in_menu().press("b")
    for layout in STANDARD.maps.values():
        picture = [row[44:] for row in player.grid.lines()[1:22] if row[44:].strip()]
        assert len(picture) == 1 + layout.height
        player.press("b")
    player.press("a")
    for character in STANDARD.roster.values():
        pages = [player.press("tab").text for _ in range(4)]
        assert "…" not in "".join(pages)
        assert character.armor.name in pages[2] and "Initiative" in pages[3]
        player.press("down")


def test_a_quick_start_with_no_seed_given_has_six_different_characters():
    for _ in range(8):
        first, second = teams_of(player := in_menu(seed=None).press("a"))
        assert len({*first, *second}) == 6
        player.press("esc", "a")


def test_a_team_picked_at_random_shares_nobody_with_the_other():
    player = in_menu().press("c", "a", "a", "b", "c", "y")
    teams = "".join(player.press("x").grid.lines()[22] for _ in range(20))
    assert [name for name in NAMES if name in teams] == NAMES[3:]


@pytest.mark.parametrize(("key", "variant"), [("g", "hold"), ("h", "leader")])
def test_each_objective_has_a_quick_start_on_a_generated_map(key, variant):
    setup = in_menu().press(key).screen.session.setup
    assert variant_of(setup) == variant and setup.map.name.startswith("Random ")


def test_the_lobby_shows_and_starts_the_objective():
    player = in_menu().press("b", "a", "d", "a", "y", "e")
    assert "░░" in player.text and "3 points win" in player.text
    assert "leader" in row_with(player.press("e"), "Dara")
    assert "Random map" in player.press(*"bbbb").text
    assert player.press("s").screen.session.saved.match.rules.version == 2


def test_the_users_characters_and_map_are_in_the_menus(tmp_path):
    path = tmp_path / "mine.toml"
    many = (CHARACTER.replace("Mira", f"Mira {letter}") for letter in "abcdefghijklmnopqrs")
    path.write_text("".join(many) + MAP, encoding="utf-8")
    player = in_menu(content=[path]).press("b", "a", "0")
    assert "Mira s the Duellist" in player.text and "[x] Mira s" in player.text
    assert "Bridge  7 x 3" in player.press("y", "b", "b", "b").text
    assert teams_of(player.press("s"))[0] == ["Mira s"]
    assert player.screen.session.setup.map.name == "Bridge"


@pytest.mark.parametrize(
    ("keys", "heading"),
    [
        ("", "This menu"),
        ("b", "The lobby"),
        ("ba", "Picking a team"),
        ("a", "Giving an order"),
        ("ac", "The team view"),
    ],
)
def test_help_describes_the_screen_that_it_was_opened_on(keys, heading):
    assert heading in in_menu().press(*keys, "?").text
