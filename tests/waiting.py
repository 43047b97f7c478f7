import time

import psutil


def wait_until(condition):
    """The limit is there only so that a fault fails the test, where it would otherwise hang."""
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_all_end(processes):
    try:
        wait_until(lambda: not any(map(_is_alive, processes)))
    finally:
        for process in filter(_is_alive, processes):
            process.kill()


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
