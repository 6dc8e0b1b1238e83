"""Turning another bot's money into chips."""

import pytest

from bot.economy.files.reading import Conversion, parse_scale
from domain.refusal import Refusal
from tests.balances import read_balances

FIRST = 812345678901234501


def file_of(*balances):
    return "\n".join(["user_id,balance", *(f"{FIRST + i},{chips}" for i, chips in enumerate(balances))]).encode()


def test_debts_are_counted_and_the_first_few_named():
    with pytest.raises(Refusal, match=rf"in debt \(40\): {FIRST + 1} \(-7\), .*{FIRST + 5} \(-7\), …"):
        read_balances(file_of(1, *[-7] * 40))


def test_debts_are_zero_on_request():
    file = read_balances(file_of(1, -7, -8), Conversion(debts_as_zero=True))
    assert ([row.balance for row in file.balances], file.debts) == ([1, 0, 0], 2)


def test_infinity_is_not_guessed_whatever_the_options():
    with pytest.raises(Refusal, match="Infinity"):
        read_balances(file_of("-Infinity"), Conversion(True, parse_scale("0.5")))


@pytest.mark.parametrize("scale", ["0.01", ".01", "0,01", "1/100", " 1 / 100 "])
def test_scaling_is_exact_and_rounds_down(scale):
    file = read_balances(file_of(2900, 199, 10**20 + 100), Conversion(scale=parse_scale(scale)))
    assert [row.balance for row in file.balances] == [29, 1, 10**18 + 1]


@pytest.mark.parametrize("scale", ["", "0", "-1", "1/0", "1e999999999", "1,000", "1.000", "half"])
def test_a_scale_that_is_none_or_unclear_is_refused(scale):
    with pytest.raises(Refusal, match="is not a scale"):
        parse_scale(scale)
