"""The examples in the package's docstrings give what they show."""

import doctest
import pkgutil
from importlib import import_module

import lecturekit as lk


def test_the_examples_in_docstrings_run():
    modules = pkgutil.walk_packages(lk.__path__, "lecturekit.")
    results = [doctest.testmod(import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
