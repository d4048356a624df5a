from types import SimpleNamespace

import pytest

from bot.runtime.allowances import Allowance, Allowances
from bot.runtime.refusals import Refused


def test_two_allowances_with_one_limit_are_spent_apart():
    allowances, both = Allowances(SimpleNamespace(now=lambda: 0)), [Allowance(1), Allowance(1)]
    for allowance in both:
        allowances.spend(1, allowance)
    for allowance in both:
        with pytest.raises(Refused):
            allowances.spend(1, allowance)
