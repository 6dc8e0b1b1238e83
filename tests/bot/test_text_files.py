import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.text_files import decode

NAMES = {
    "cp949": "김민수 고양이 하늘 이서연 도박왕",
    "gbk": "张伟 小明 王芳 熊猫 李娜",
    "cp1252": "José Müller Zoë André Søren",
}


@pytest.mark.parametrize("encoding", NAMES)
def test_a_few_names_among_long_ids_keep_their_letters(encoding):
    text = "user_id,name,balance\n" + "".join(f"812345678901234567,{name},500\n" for name in NAMES[encoding].split())
    assert decode(text.encode(encoding)) == text


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
def test_utf_8_is_never_taken_for_anything_else(name):
    assert decode(f"7,{name},5\n".encode()) == f"7,{name},5\n"


def test_one_name_at_the_end_of_a_long_file_is_read():
    assert decode(("7,ace,5\n" * 50_000 + "포비").encode()).endswith("포비")
