"""No small slip in a solution passes the visible checks by a coincidence of numbers.

A slip that survives means that its check needs other numbers, or one more case. If the
changed code is still a right answer, say why under HARMLESS in answers/hwN.py.
"""

import inspect

import pytest

from tests.homework.in_process import (
    ANSWERS,
    HIDDEN,
    NAMES,
    cells,
    failure,
    function_of,
    master,
    solved,
)
from tests.homework.mutants import essence, mutants

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]


def each_function(names):
    pairs = [(name, f) for name in names for f in cells(master(name), "answer")]
    return pytest.mark.parametrize(("name", "function"), pairs)


def survivors(name, function, source, surroundings):
    """Give the changes that pass visibly, then those of them that fail when hidden."""
    tests = cells(master(name), "test").items()
    whole = [cell.source for test, cell in tests if function_of(test) == function]
    visible = [test.partition(HIDDEN)[0] for test in whole]

    def passes(code, checks):
        defined = dict(surroundings)
        exec(code, defined)
        namespace = solved(name) | {function: defined[function]}
        return not any(failure(check, namespace) for check in checks)

    source = essence(source)
    assert passes(source, whole), "If the original fails, its mutants prove nothing."
    tried = list(mutants(source))
    assert tried
    passed = [(code, change) for code, change in tried if passes(code, visible)]
    caught_later = [change for code, change in passed if not passes(code, whole)]
    return {change for _, change in passed}, caught_later


@each_function(NAMES)
def test_every_mutant_of_the_solution_fails_unless_known_to_be_right(name, function):
    source = cells(master(name), "answer")[function].source
    passed, caught_later = survivors(name, function, source, solved(name))
    assert caught_later == []
    harmless = ANSWERS.get(name, {}).get("HARMLESS", {}).get(function, {})
    assert passed == set(harmless)


@each_function(ANSWERS)
def test_no_mutant_of_the_second_answer_is_caught_only_by_hidden_tests(name, function):
    """Another method invites other slips, such as a wrong divisor that lk.fit hides."""
    answer = ANSWERS[name][function]
    source = inspect.getsource(answer)
    _, caught_later = survivors(name, function, source, answer.__globals__)
    assert caught_later == []
