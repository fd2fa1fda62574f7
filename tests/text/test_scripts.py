import pytest

from lastro.text.scripts import script_of


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("1ª Seção", "Latin"),
        ("नमस्ते, OK", "Devanagari"),
        ("१२", "Devanagari"),
        ("Привет", "Cyrillic"),
        ("مرحبا", "Arabic"),
        ("Γειά", "Greek"),
        ("東京です", "Kana"),
        ("北京 city", "Han"),
        ("서울", "Hangul"),
        ("−12 €", "Common"),
        ("", "Common"),
    ],
)
def test_the_script_of_a_text(text, script):
    assert script_of(text) == script
