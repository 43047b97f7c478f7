import time


def wait_until(condition):
    """The limit is there only so that a fault fails the test, where it would otherwise hang."""
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
