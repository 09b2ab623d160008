"""The lobby, and rematches."""

from tests.modes.tactics.online.harness import NEWEST


def enter(network, **fields):
    wire = network.wire().greet("lobby", **fields)
    wire.next("offer")
    return wire


def until_shown(wire, **fields):
    while not fields.items() <= (lobby := wire.next("lobby")).items():
        pass
    return lobby


def start_of(wire):
    return next(message for message in wire.heard if message["type"] == "start")


def play(network, loser, previous=None, order=("Ada", "Bea"), **fields):
    """A match in which `loser` resigns. Returns each player's wire, by name."""
    wires = {}
    for name in order:
        past = previous and previous[name].token
        wires[name] = network.wire().join(name=name, previous=past, **fields)
        wires[name].next("waiting", "turn")
    wires[loser].send("resign")
    for wire in wires.values():
        wire.next("end")
    return wires


def test_it_shows_who_waits_and_what_is_played_as_that_changes(network):
    network.serve()
    lobby = enter(network)
    assert lobby.next("lobby") == {"type": "lobby", "waiting": [], "matches": [], "opponent": None}
    ada = network.wire().join(variant="hold", **NEWEST)
    until_shown(lobby, waiting=[{"name": "Ada", "map": "Courtyard", "variant": "hold"}])
    match = network.wire().join(name="Bea", **NEWEST).next("start")["match"]
    listed = {"match": match, "players": ["Ada", "Bea"], "map": "Courtyard", "variant": "hold"}
    until_shown(lobby, waiting=[], matches=[listed])
    assert network.wire().greet("watch", match=match, **NEWEST).next("start")["seat"] is None
    ada.send("resign")
    until_shown(lobby, matches=[])
    assert lobby.send("resign").refusal()[0] == "not_playing"


def test_a_room_is_shown_only_to_those_who_name_it(network):
    network.serve()
    network.pair(room="keep")
    network.wire().join(name="Cy", room="keep").next("waiting")
    public, private = (enter(network, room=room).next("lobby") for room in (None, " KEEP"))
    assert public["waiting"] == public["matches"] == []
    assert (private["waiting"][0]["name"], len(private["matches"])) == ("Cy", 1)


def test_a_rematch_swaps_the_seats_and_keeps_the_score_across_a_restart(network):
    server, wires, seen = network.serve(), None, []
    for loser, order in (("Bea", "AB"), ("Bea", "AB"), ("Ada", "BA"), ("Ada", "AB")):
        names = [{"A": "Ada", "B": "Bea"}[letter] for letter in order]
        wires = play(network, loser, wires, names, rematch=True)
        seen.append((start_of(wires["Ada"])["seat"], start_of(wires["Ada"])["wins"]))
        server.stop()
        server = network.serve(network.address.port)
    assert seen == [(0, [0, 0]), (1, [0, 1]), (0, [2, 0]), (1, [1, 2])]


def test_an_offer_of_a_rematch_is_for_that_opponent_alone(network):
    network.serve()
    past = {name: wire.token for name, wire in play(network, "Bea").items()}
    beas_lobby = enter(network, previous=past["Bea"])
    assert beas_lobby.next("lobby")["opponent"] == "gone"
    adas_lobby = enter(network, previous=past["Ada"])
    until_shown(beas_lobby, opponent="here")
    ada = network.wire().join(previous=past["Ada"], rematch=True)
    assert until_shown(beas_lobby, opponent="waiting")["waiting"] == []
    stranger = network.wire().join(name="Cy")
    assert stranger.next("waiting", "start")["type"] == "waiting"
    network.wire().join(name="Bea", previous=past["Bea"])
    start = ada.next("start")
    assert [team["player"] for team in start["setup"]["teams"]] == ["Bea", "Ada"]
    adas_lobby.connection.close()
    until_shown(beas_lobby, opponent="gone")


def test_no_score_is_carried_to_another_opponent_or_from_an_unknown_match(network):
    network.serve()
    first, second = play(network, "Bea"), play(network, "Bea")
    for previous in (
        {"Ada": first["Ada"], "Bea": second["Bea"]},
        dict.fromkeys(first, first["Ada"]),
    ):
        assert start_of(play(network, "Bea", previous)["Ada"])["wins"] == [0, 0]
    mover, _, _ = network.pair(previous="never-given-by-this-server", rematch=True)
    assert start_of(mover)["wins"] == [0, 0]
