import pytest

from tests.support.editor import Edits


@pytest.fixture
def edit(client, sample):
    return Edits(client, sample)
