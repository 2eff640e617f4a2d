import pytest

from released.surface import READERS, pinned


@pytest.mark.parametrize("name", READERS)
def test_nothing_released_is_lost(name):
    assert pinned(name)
    assert sorted(pinned(name) - set(READERS[name]())) == []
