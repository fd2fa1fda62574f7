import pytest

import lastro


@pytest.mark.parametrize("sign", ["R$", "US$", "USD"])
def test_a_shared_currency_sign_is_no_right_answer(sign):
    gold = f"{sign} 40 mil"
    assert lastro.grade(f"A multa foi de {sign} 77 mil.", gold).outcome == "wrong"
    assert lastro.grade(f"A multa foi de {sign} 40.000,00.", gold).correct
