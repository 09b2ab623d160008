from dnd_arena.rulesets.tactics.content.maps import MAPS
from dnd_arena.rulesets.tactics.content.roster import ROSTER
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.saved.tactics import LobbyChoices
from tests.ui.tactics.games import in_menu, launch

NAMES = list(ROSTER)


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
    assert player.screen.session.setup.map == list(MAPS.values())[1]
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


def test_a_stored_plan_from_another_roster_is_mended():
    stale = LobbyChoices((("Nobody", NAMES[0], NAMES[0]), ()), "Atlantis", "brutal")
    player = in_menu()
    player.app.store.notes.put(StorageKey("tactics lobby computer", object), stale)
    player.press("b", "s")
    assert teams_of(player)[0] == [NAMES[0]]
    assert player.screen.session.bots == (None, "normal")


def test_every_sheet_and_map_fits_in_80_by_24():
    player = in_menu().press("b")
    for layout in MAPS.values():
        picture = [row[44:] for row in player.grid.lines()[1:22] if row[44:].strip()]
        assert len(picture) == 1 + layout.height
        player.press("b")
    player.press("a")
    for character in ROSTER.values():
        pages = [player.press("tab").text for _ in range(4)]
        assert "…" not in "".join(pages)
        assert character.armor.name in pages[2] and "Initiative" in pages[3]
        player.press("down")
