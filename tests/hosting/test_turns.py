import threading
from contextlib import ExitStack

from forcebuilder.hosting.turns import MOST_AT_WORK, Turns


def next_request(turns):
    began = threading.Event()

    def work():
        with turns.taken():
            began.set()

    threading.Thread(target=work, daemon=True).start()
    return began


def test_a_request_waits_for_a_quick_one():
    turns = Turns(slow=3_600)
    with turns.taken():
        began = next_request(turns)
        assert not began.wait(0.05)
    assert began.wait(30)


def test_slow_requests_hold_up_nobody_until_there_are_too_many():
    turns = Turns(slow=0.001)
    with ExitStack() as slow:
        for _ in range(MOST_AT_WORK):
            assert next_request(turns).wait(30)
            slow.enter_context(turns.taken())
        began = next_request(turns)
        assert not began.wait(0.05)
    assert began.wait(30)
