from tests.ui.pictures import current_files


def test_the_manuals_screens_are_todays():
    stale = [path.name for path, text in current_files().items() if path.read_text("utf-8") != text]
    assert not stale, "run scripts/pictures"
