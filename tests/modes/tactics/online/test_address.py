import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.errors import InputError
from dnd_arena.modes.tactics.online.address import Address


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("127.0.0.1:9000", "ws://127.0.0.1:9000"),
        (" Example.ORG ", "ws://example.org:7420"),
        ("[::1]:9000", "ws://[::1]:9000"),
        ("ws://example.org/", "ws://example.org:80"),
        ("WSS://example.org/Arena?x=1", "wss://example.org:443/Arena?x=1"),
        ("bücher.example:1", "ws://xn--bcher-kva.example:1"),
    ],
)
def test_an_address_reads_as_people_type_it(text, url):
    address = Address.of(text)
    assert address.url == url
    assert Address.of(str(address)) == address


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "give HOST:PORT"),
        (":9000", "give HOST:PORT"),
        ("9000", "give HOST:PORT"),
        ("a b:1", "give HOST:PORT"),
        ("me@example.org:1", "give HOST:PORT"),
        ("a..b:1", "give HOST:PORT"),
        ("[::1", "give HOST:PORT"),
        ("example.org:port", "from 1 to 65,535"),
        ("example.org:70000", "nearest: 65,535"),
        ("https://example.org", "choose from ws, wss"),
    ],
)
def test_a_bad_address_says_what_would_do(text, words):
    with pytest.raises(InputError, match=words):
        Address.of(text)


@given(st.text("ws:/[]1a.?# \x1b\n@é"))
def test_any_text_is_a_printable_address_or_is_refused(text):
    try:
        shown = str(Address.of(text))
    except InputError as error:
        shown = str(error)
    assert shown.isprintable()
