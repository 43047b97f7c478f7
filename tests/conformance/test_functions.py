"""Functions that a fork would break, or that cannot be sent to another process."""

import ctypes
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest

import beggar
from tests.conformance import plain
from tests.conformance.here import check_here
from tests.test_manual import ROOT

DEALS = {"deals": ["-/-", "J--/-J-"]}


def ran_here(report):
    return any("caller's process" in note for note in report.notes)


def test_a_function_that_can_be_sent_runs_elsewhere():
    parent = os.getpid()
    report = beggar.check(lambda deal: os.getpid() != parent and plain.play(deal), **DEALS)
    assert (report.passed, ran_here(report)) == (True, False)


def test_a_running_pool_works_and_the_report_says_where():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        report = beggar.check(lambda deal: pool.submit(plain.play, deal).result(), **DEALS)
    assert (report.passed, ran_here(report)) == (True, True)


def test_a_library_of_ctypes_works():
    library = ctypes.PyDLL(None) if os.name == "posix" else ctypes.pythonapi
    assert beggar.check(lambda deal: library.Py_IsInitialized() and plain.play(deal), **DEALS).passed


def test_a_function_from_a_module_that_cannot_be_imported_again_works(monkeypatch):
    module = type(sys)("made_by_hand")
    exec("from tests.conformance import plain\ndef play(deal): return plain.play(deal)", vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    assert beggar.check(module.play, **DEALS).passed


def test_in_this_process_a_hang_is_stopped_and_prints_are_kept(capsys):
    stopped = threading.Event()

    def hanging(deal):
        try:
            while True:
                pass
        finally:
            stopped.set()

    assert check_here(hanging, deals="-/-", timeout=0.2).smallest.result == "timed-out"
    assert stopped.wait(600)
    smallest = check_here(lambda deal: print("noise") or sys.exit(), deals="-/-").smallest
    assert (smallest.result, smallest.stderr[:5], capsys.readouterr()) == ("crashed", "noise", ("", ""))


def test_a_named_function_never_runs_in_this_process(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        dedent(f"""
        import os
        from concurrent.futures import ThreadPoolExecutor
        pool = ThreadPoolExecutor(1)
        elsewhere = pool.submit(os.getpid).result() != {os.getpid()}
        play = lambda deal: {{"cards": pool.submit(int, 2 * elsewhere).result()}}
        """)
    )
    assert run("check", "--deal=-/-", "--function", f"{tmp_path}/mine.py:play").exit_code == 0


@pytest.mark.thorough
def test_a_function_that_has_run_in_parallel_under_numba_passes():
    script = dedent("""
        import beggar, numba, numpy
        from tests.conformance import plain
        total = numba.njit(parallel=True)(lambda values: (values * 2).sum())
        def play(deal):
            return total(numpy.ones(1000)) and plain.play(deal)
        play("-/-")
        assert beggar.check(play, deals="-/-", timeout=600)
        """)
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
