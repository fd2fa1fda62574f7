import pytest

from lastro.facts.vocabulary import vocabulary
from lastro.languages import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_rate_is_cut_short_by_another(language):
    words = vocabulary(language)
    for rate in words.rates:
        assert words.tail.match(f" kg {rate},")["per"] == rate
