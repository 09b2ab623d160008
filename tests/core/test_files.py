import os

import pytest

from dnd_arena.core.errors import InputError
from dnd_arena.core.files import read_text, read_toml, write_file
from tests.storage.faults import full_disk


@pytest.fixture
def path(tmp_path):
    return tmp_path / "side.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(path, encoding, newline):
    path.write_text('name = "Þorgeir"\nhp = 3\n', encoding, newline=newline)
    assert read_toml(path) == {"name": "Þorgeir", "hp": 3}


def test_another_encoding_is_refused_with_its_line(path):
    path.write_text('hp = 3\nname = "Þorgeir"', "latin-1")
    with pytest.raises(InputError, match=r"not UTF-8 text \(line 2\)"):
        read_text(path)


def test_the_size_limit(path):
    path.write_bytes(b" " * 32_000_000)
    assert len(read_text(path)) == 32_000_000
    os.truncate(path, 32_000_001)
    with pytest.raises(InputError, match="32 MB"):
        read_text(path)


NESTINGS = {
    "lists": lambda depth: "a = " + "[" * depth + "]" * depth,
    "tables": lambda depth: "a = " + "{a = " * depth + "1" + "}" * depth,
    "dotted key": lambda depth: "a." * depth + "a = 1",
    "dotted key in an inline table": lambda depth: "a = {" + "a." * (depth - 1) + "a = 1}",
    "quoted key after a comma": lambda depth: "a = {b = 1, " + '"\\"" . ' * (depth - 1) + "a = 1}",
    "heading": lambda depth: f"[{'.'.join('a' * depth)}]",
}


@pytest.mark.parametrize("nested", NESTINGS.values(), ids=NESTINGS)
def test_the_depth_limit(path, nested):
    path.write_text(nested(63))  # the file itself is the first level
    assert "a" in read_toml(path)
    for depth in (100, 100_000):
        path.write_text(nested(depth))
        with pytest.raises(InputError, match="recursion"):
            read_toml(path)


@pytest.mark.parametrize("line", ['a = "{}"', "a = '{}'", 'a = """\n"{}"""', "a = 1 # {}"])
def test_dots_in_text_are_no_nesting(path, line):
    path.write_text(line.format("word." * 500))
    assert "a" in read_toml(path)


def test_nestings_that_multiply_are_refused(path):
    path.write_text("a = " + ("{" + "a." * 70 + "a = ") * 70 + "1" + "}" * 70)
    with pytest.raises(InputError, match="not valid TOML"):
        read_toml(path)


def test_toml_over_its_size_limit_is_refused(path):
    path.write_text("".join(f"[t{number}]\n" for number in range(120_000)))
    with pytest.raises(InputError, match="1 MB"):
        read_toml(path)


def test_a_number_too_long_to_print_is_refused(path):
    path.write_text(f"a = [{{b = 0x{'f' * 5000}}}]")
    with pytest.raises(InputError, match="overflowed at line 1"):
        read_toml(path)


def test_bad_toml_is_refused_with_its_line(path):
    path.write_text("hp = 3\nweapon = mace\n")
    with pytest.raises(InputError, match=r"side\.toml is not valid TOML.*line 2"):
        read_toml(path)


@pytest.mark.parametrize(
    ("text", "culprit"), [("hp =\xa03", "no-break space"), ("name = “Ada”", "quotation mark")]
)
def test_a_word_processors_character_is_named(path, text, culprit):
    path.write_text(text, "utf-8")
    with pytest.raises(InputError, match=culprit):
        read_toml(path)


LOOP = pytest.param("loop", marks=pytest.mark.posix("symbolic links"))


@pytest.mark.parametrize("name", ["missing/a", ".", "x" * 300, "a\0", LOOP], ids=lambda n: n[:9])
def test_a_path_that_cannot_be_used_is_named(tmp_path, name):
    if name == "loop":
        (tmp_path / name).symlink_to(name)
    with pytest.raises(InputError, match="cannot read"):
        read_text(tmp_path / name)
    with pytest.raises(InputError, match="cannot write"):
        write_file(tmp_path / name, b"")


def test_a_failed_write_leaves_the_old_file(path):
    old = b"\x89PNG by Matplotlib"
    path.write_bytes(old)
    with pytest.raises(InputError, match="cannot write"), full_disk(at=10):
        write_file(path, old * 10)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (old, [path])


@pytest.mark.posix("symbolic links and permissions")
def test_writing_keeps_a_link_and_the_files_permissions(path):
    path.touch(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    write_file(link, b"new")
    assert (link.is_symlink(), path.read_bytes()) == (True, b"new")
    assert path.stat().st_mode & 0o777 == 0o600
