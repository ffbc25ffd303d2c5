from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.normal import normal_equations

from support import oracle

values = st.integers(-60, 60).map(lambda tenths: Fraction(tenths, 10))
tables = st.lists(st.tuples(values, values), min_size=1, max_size=8)


@given(tables, values, values)
def test_each_equation_is_a_gradient_times_the_count(rows, w, b):
    system = normal_equations(Dataset.of(rows).cost)
    pair = system.first, system.second
    misses = tuple((each.of_w * w + each.of_b * b - each.total) / len(rows) for each in pair)
    assert misses == oracle.gradient(rows, w, b)


@given(tables)
def test_the_determinant_is_the_count_times_the_spread(rows):
    system = normal_equations(Dataset.of(rows).cost)
    assert system.determinant == len(rows) * oracle.spread(rows)


@given(tables)
def test_solution_is_the_fit_or_none_in_a_tie(rows):
    line = normal_equations(Dataset.of(rows).cost).solution
    assert (line and (line.w, line.b)) == oracle.fit(rows)
