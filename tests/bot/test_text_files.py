from hypothesis import given, settings
from hypothesis import strategies as st

from bot.text_files import decode


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
def test_utf_8_is_never_taken_for_anything_else(name):
    assert decode(f"7,{name},5\n".encode()) == f"7,{name},5\n"


def test_one_name_at_the_end_of_a_long_file_is_read():
    assert decode(("7,ace,5\n" * 50_000 + "포비").encode()).endswith("포비")
