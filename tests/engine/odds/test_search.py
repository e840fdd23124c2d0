from hypothesis import given
from hypothesis import strategies as st

from engine.odds.search import first_that


@given(st.integers(1, 12), st.integers(-2, 14), st.integers(-2, 14))
def test_the_first_setting_that_will_do_is_found_from_any_guess_or_else_the_last(count, likely, least):
    tried = []

    def will_do(setting):
        tried.append(setting)
        return setting >= least

    assert first_that(range(count), likely, will_do) == min(max(least, 0), count - 1)
    assert len(tried) <= (2 if likely == least < count else 6)
