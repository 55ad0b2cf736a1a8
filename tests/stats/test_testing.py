import pytest
from scipy.stats import fisher_exact


@pytest.mark.parametrize(
    "counts", [(0, 200, 0, 50), (3, 200, 0, 500), (45, 200, 240, 2000), (5, 5, 1, 7), (4, 9, 0, 0)]
)
def test_the_exact_test_is_fishers(counts):
    events, size, other_events, other_size = counts
    table = [[events, size - events], [other_events, other_size - other_events]]
    assert p_of_higher_rate(*counts) == pytest.approx(fisher_exact(table, alternative="greater").pvalue)
