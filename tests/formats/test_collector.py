"""Reading pauses the garbage collector, and leaves it as the caller had it."""

import gc

import pytest

from harness.errors import HarnessError


@pytest.mark.parametrize("on", [True, False])
def test_the_collector_is_left_as_it_was(read, on):
    (gc.enable if on else gc.disable)()
    try:
        read("good.jsonl", '{"id": "a", "text": "go"}')
        assert gc.isenabled() == on
        with pytest.raises(HarnessError):
            read("bad.jsonl", '{"id": "a", "text": null}')
        assert gc.isenabled() == on
    finally:
        gc.enable()
