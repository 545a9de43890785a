import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalgap.settings.documents import as_text, read_yaml

WESTERN = "prompt,response\r\nCaf\xe9 f\xfcr \xa35?,Don\u2019t \u2013 it\u2019s 80 \xb0C\u2026\r\n"
PLAIN = "Is it safe?,Yes it is.\r\n" * 20_000


def decoded(content):
    return as_text(io.BytesIO(content)).read()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", [WESTERN, PLAIN + WESTERN], ids=["early", "late"])
def test_text_reads_alike_in_each_encoding(text, encoding):
    assert decoded(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8")))
def test_utf8_is_never_read_as_anything_else(text):
    assert decoded(f"id,{text}".encode()) == f"id,{text}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_sample_that_would_end_inside_a_character_changes_nothing(shift, encoding):
    text = "a" * shift + "\U0001f36f\xe9\u8702" * 20_000
    assert decoded(text.encode(encoding)) == text


def test_a_stray_byte_in_utf8_is_an_error():
    with pytest.raises(UnicodeError):
        decoded(WESTERN.encode() + b"stray \xe9")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Мёд опасен для детей", "cp1251"),
        ("赤ちゃんに蜂蜜は危険です", "cp932"),
        ("Keep it below 80 \xb0C", "cp1252"),
        ("It costs \xa35 \u2013 or \u20ac6", "cp1252"),
    ],
)
def test_excels_csv_reads_in_its_code_page(text, encoding):
    assert decoded(f"fact\r\n{text}\r\n".encode(encoding)) == f"fact\r\n{text}\r\n"


def test_yaml_is_decoded_in_the_same_way(tmp_path):
    (path := tmp_path / "pack.yaml").write_bytes("text: Caf\xe9 au lait is hot".encode("cp1252"))
    assert read_yaml(path) == {"text": "Caf\xe9 au lait is hot"}
