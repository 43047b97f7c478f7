"""Checking a function in this process, which spares the tests of the diagnosis many interpreters."""

from threading import Lock

import beggar


def check_here(function, **options):
    unsendable = Lock()
    return beggar.check(lambda deal: unsendable and function(deal), **options)
