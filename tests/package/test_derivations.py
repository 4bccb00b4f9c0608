"""Nothing false is shown as proved, and a second-year course's steps are accepted."""

import pytest
import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lecturekit.symbolic import _proof, a, c, chain, follows, i, m, same, system, total
from lecturekit.symbolic._witness import agree

x, y, w, w1, w2, mean = sp.symbols("x y w w_1 w_2 mu", real=True)
lam = sp.Symbol("lambda", positive=True)
j, k = sp.symbols("j k", integer=True)
n = sp.Symbol("n", integer=True, positive=True)
W, X = sp.IndexedBase("W"), sp.IndexedBase("X")
A, B, C = (sp.MatrixSymbol(*each) for each in [("A", m, n), ("B", n, m), ("C", m, n)])
v, b, u = (sp.MatrixSymbol(*each) for each in [("v", n, 1), ("b", m, 1), ("u", m, 1)])
S = sp.MatrixSymbol("S", n, n)
P = A * (A.T * A).inv() * A.T
RIDGE = A.T * A + lam * sp.Identity(n)
PENALTY = sp.Sum(W[j] ** 2, (j, 1, m))
D, held = sp.Derivative, sp.UnevaluatedExpr


def across(term, index=j):
    return sp.Sum(term, (index, 1, n))


TRUE = [
    (sp.Sum(i, (i, 1, 3)), 6),
    (sp.Sum(a[i], (i, 1, 3)), a[1] + a[2] + a[3]),
    (total(i), m * (m + 1) / 2),
    (D(total(sp.exp(w * a[i])), w), total(a[i] * sp.exp(w * a[i]))),
    (total(a[i] / (a[i] + lam)) + total(lam / (a[i] + lam)), m),
    (total(across(X[i, j])), across(total(X[i, j]))),
    (total(a[i]) ** 2, total(sp.Sum(a[i] * a[j], (j, 1, m)))),
    (
        total(across(X[i, j] * W[j]) ** 2),
        across(across(W[j] * W[k] * total(X[i, j] * X[i, k]), k)),
    ),
    (total(a[i + 1] - a[i]), a[m + 1] - a[1]),
    (total(sp.sin((i + 1) * x) - sp.sin(i * x)), sp.sin((m + 1) * x) - sp.sin(x)),
    (total(a[i]), sp.Sum(a[i], (i, 1, m - 1)) + a[m]),
    (total(a[i]), sp.Sum(a[i + 1], (i, 0, m - 1))),
    (
        total((a[i] - total(a[i]) / m) ** 2),
        total(a[i] ** 2) - total(a[i]) ** 2 / m,
    ),
    (D(PENALTY, W[k]), 2 * W[k]),
    (D(total((c[i] - w * a[i]) ** 2), w, 2), 2 * total(a[i] ** 2)),
    (
        D(sp.log(total(sp.exp(w * a[i]))), w) * total(sp.exp(w * a[i])),
        D(total(sp.exp(w * a[i])), w),
    ),
    (sp.Integral(total(a[i] * x), (x, 0, 2)), 2 * total(a[i])),
    (sp.Integral(total(sp.sin(i * x)), (x, 0, y)), total((1 - sp.cos(i * y)) / i)),
    (total(sp.sin(a[i]) ** 2) + total(sp.cos(a[i]) ** 2), m),
    (
        D(sp.Function("f")(x) ** 2, x),
        2 * sp.Function("f")(x) * D(sp.Function("f")(x), x),
    ),
    (sp.Trace(B * C), sp.Trace(C * B)),
    (sp.Trace(sp.Identity(m) - P), m - n),
    ((b - A * v).T * (b - A * v), b.T * b - 2 * v.T * A.T * b + v.T * A.T * A * v),
    (D((b - A * v).T * (b - A * v), v), 2 * A.T * A * v - 2 * A.T * b),
    (RIDGE.inv() * A.T * A, sp.Identity(n) - lam * RIDGE.inv()),
    (sp.Transpose(P), P),
    (sp.Inverse(2 * A.T * A) * A.T * A, sp.Identity(n) / 2),
    (u.T * b * (u.T * u).inv(), sp.Trace(b.T * u) / sp.Trace(u.T * u)),
    (sp.MatMul(sp.ImmutableMatrix([[1, x]]), sp.ImmutableMatrix([y, 2])), y + 2 * x),
    (0.1 * x + 0.2 * x, 0.3 * x),
]
FALSE = [
    (D(PENALTY, W[k]), 0),
    (D(sp.Sum(W[j] ** 2, (j, 2, m)), W[k]), 2 * W[k]),
    (sp.Integral(total(sp.sin(i * x)), (x, 0, sp.pi)), sp.pi * total(sp.sin(i * x))),
    (
        total(sp.Sum(X[i, j], (j, 1, m)) ** 2),
        total(sp.Sum(X[j, i], (j, 1, m)) ** 2),
    ),
    (total(sp.Sum(X[i, j], (j, 1, i))), total(sp.Sum(X[j, i], (j, 1, i)))),
    (sp.Trace(A.T * C * A.T * C), sp.Trace(A.T * C) ** 2),
    (P, sp.Identity(m)),
    (B * A, A.T * B.T),
    (sp.sqrt(x**2), x),
    (x + 1e-12, x),
    (total(a[i]) * sp.prod(m - size for size in range(1, 9)), 0),
    (A, 1),
]


@pytest.mark.parametrize(("left", "right"), TRUE, ids=str)
def test_a_true_step_is_accepted_and_its_double_is_not(left, right):
    assert len(chain(left, right).rows) == 1
    assert not same(left, 2 * right)


@pytest.mark.parametrize(("left", "right"), FALSE, ids=str)
def test_a_false_step_is_refused(left, right):
    with pytest.raises(ValueError, match="can't show"):
        chain(left, right)


@pytest.mark.parametrize(("left", "right"), FALSE[:-2], ids=str)
def test_the_random_values_refuse_it_even_if_the_algebra_errs(left, right, monkeypatch):
    monkeypatch.setattr(_proof, "_is_zero", lambda gap: True)
    assert not same(left, right)


LEAVES = st.sampled_from([a[i], c[i], w, i, sp.exp(w * a[i]), total(c[i]), sp.S(2)])
TERMS = st.recursive(
    LEAVES,
    lambda parts: st.builds(sp.Add, parts, parts) | st.builds(sp.Mul, parts, parts),
    max_leaves=4,
)
RULES = [
    lambda f, g, slip: (total(f + g), total(f) + total(g + slip)),
    lambda f, g, slip: (total(w * f), w * total(f + slip)),
    lambda f, g, slip: (total((f - g) ** 2), total(f * f - 2 * f * g + g * g + slip)),
    lambda f, g, slip: (
        D(total(f * g), w),
        total(sp.diff(f, w) * g + f * sp.diff(g, w) + slip),
    ),
    lambda f, g, slip: (
        total(f) * total(g),
        sp.Sum(total(f * g.subs(i, j) + slip), (j, 1, m)),
    ),
]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sampled_from(RULES), TERMS, TERMS, TERMS)
def test_identities_in_sums_pass_and_their_corruptions_fail(rule, f, g, slip):
    assume(slip != 0)
    assert same(*rule(f, g, 0))
    assert not same(*rule(f, g, slip))


SQUARES = [sp.MatrixSymbol(name, n, n) for name in "FGH"]
MATRICES = st.recursive(
    st.sampled_from(SQUARES),
    lambda parts: (
        st.builds(sp.MatAdd, parts, parts)
        | st.builds(sp.MatMul, parts, parts)
        | st.builds(sp.Transpose, parts)
    ),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=15)
@given(MATRICES, MATRICES)
def test_identities_in_matrices_pass_and_their_corruptions_fail(f, g):
    g = sp.MatMul(g, sp.MatrixSymbol("K", n, n))  # so that f and g don't commute
    assert same(sp.Transpose(f * g), g.T * f.T)
    assert same(sp.Trace(f * g), sp.Trace(g * f))
    assert not same(sp.Transpose(f * g), f.T * g.T)
    assert not same((f + g) ** 2, f * f + 2 * f * g + g * g)


def test_sides_that_never_have_a_value_do_not_agree():
    never = 1 / (total(a[i] + 1) - total(a[i]) - m)
    assert not agree(never, 2 * never)


def test_two_symbols_that_print_alike_are_refused():
    own = sp.Symbol("i")
    with pytest.raises(ValueError, match="both shown as"):
        chain(total(a[own]), m * a[own])


@pytest.mark.parametrize(
    "sides", [(x + 1, "x + 2"), ("x + 2", x + 1), ("2", 3), ("y = 2", x), (x, "y", x)]
)
def test_text_cannot_stand_for_a_step(sides):
    with pytest.raises(ValueError, match="can't be checked"):
        chain(*sides)


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        (x * held(-y), r"x \left(- y\right)"),
        (held(x * y) ** 2, r"\left(x y\right)^{2}"),
        (held(-x) ** 2, r"\left(- x\right)^{2}"),
    ],
)
def test_what_is_held_keeps_the_brackets_that_it_needs(expression, shown):
    assert repr(chain(expression)).strip() == shown


@pytest.mark.parametrize(
    ("left", "right", "facts"),
    [
        (total(a[i] - mean), 0, {total(a[i]): m * mean}),
        (total(a[i] - mean), 0, {mean: total(a[i]) / m}),
        (total(c[i]), w * total(a[i]), {c[i]: w * a[i]}),
        (total(w * (a[i] - mean) ** 2), w * x, {total((a[i] - mean) ** 2): x}),
        ((A.T * A).inv() * A.T * b, A.T * b, {A.T * A: sp.Identity(n)}),
        (S * v, S.T * v, {S.T: S}),
        ((A * v).T * (A * v), v.T * v, {A.T * A: sp.Identity(n)}),
        (A.T * (b - A * v), A.T * b - v, {A.T * A: sp.Identity(n)}),
    ],
    ids=str,
)
def test_a_step_may_use_what_is_given_and_nothing_else(left, right, facts):
    assert chain(left, right, given=facts).rows
    assert not same(left, right)
    with pytest.raises(ValueError, match="can't show"):
        chain(left, 2 * right + (1 if right == 0 else right), given=facts)


def test_what_is_given_is_not_put_into_a_derivative():
    assert chain(D(x * y, x), x, given={y: x}).rows
    with pytest.raises(ValueError, match="can't show"):
        chain(D(x * y, x), 2 * x, given={y: x})


@pytest.mark.parametrize(
    "equation",
    [
        x + y,
        x >= 0,
        sp.Ne(x, y),
        (1, 2),
        (x, x + 1),
        (sp.Matrix([1, x]), sp.Matrix([2, x])),
    ],
)
def test_what_is_no_equation_or_a_false_one_is_not_stated(equation):
    with pytest.raises(ValueError, match="not an equation|can't equal"):
        system(equation)


E2 = total((c[i] - (w1 * a[i] + w2)) ** 2)
LEVEL = [(D(E2, w1), 0), (D(E2, w2), 0)]
Sa, Sc, Saa, Sac = map(total, [a[i], c[i], a[i] ** 2, a[i] * c[i]])
GRAM, WEIGHTS = sp.ImmutableMatrix([[Saa, Sa], [Sa, m]]), sp.ImmutableMatrix([w1, w2])


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        (
            (total(a[i] * (c[i] - w1 * a[i] - w2)), 0),
            (total(a[i] * (c[1] - w1 * a[i] - w2)), 0),
        ),
        ((Sa * w1 + m * w2, Sc), (Sa * w1 + m, Sc)),
        (
            (sp.MatMul(GRAM, WEIGHTS), sp.Matrix([Sac, Sc])),
            (sp.MatMul(GRAM, WEIGHTS), sp.Matrix([Sc, Sac])),
        ),
        (
            (w1, (Sa * Sc - m * Sac) / (Sa**2 - m * Saa)),
            (w1, (Sa * Sc - m * Sac) / (m * Saa - Sa**2)),
        ),
    ],
)
def test_the_lectures_equations_follow_and_slips_in_them_do_not(right, slip):
    start = system(*LEVEL)
    assert follows(right, given=start, unknowns=[w1, w2], tag="12.28").tag == "12.28"
    with pytest.raises(ValueError, match="can't show"):
        follows(slip, given=start, unknowns=[w1, w2])


def test_the_normal_equation_follows_for_every_matrix():
    level = system((2 * A.T * (A * v - b) + 2 * lam * v, 0))
    normal = follows((RIDGE * v, A.T * b), given=level, unknowns=[v])
    assert follows((v, RIDGE.inv() * A.T * b), given=normal, unknowns=[v]).rows
    with pytest.raises(ValueError, match="can't show"):
        follows((A * v, b), given=normal, unknowns=[v])


def test_a_scalar_follows_from_products_of_vectors():
    slope = sp.Trace(u.T * b) / sp.Trace(u.T * u)
    assert follows((w, slope), given=[(u.T * (b - w * u), 0)], unknowns=[w]).rows


@pytest.mark.parametrize(
    ("premises", "conclusion", "unknowns"),
    [
        ([(x**2, 4)], (x, 2), [x]),  # loses a root
        ([(x * (x - y), 0)], (x, y), [x]),  # divides by the unknown
        ([(sp.sin(x), 0)], (x * (x - sp.pi), 0), [x]),
        ([(x, 1), (x, 2)], (x, 3), [x]),
        ([(x + y, 1)], (x, 1), [x, y]),
        ([(y, 1)], (x, 1), [x]),
        ([(total(sp.exp(w * a[i])), 1)], (w, 0), [w]),
        ([((sp.Identity(m) - P) * u, 0)], (u, 0), [u]),
    ],
    ids=str,
)
def test_what_need_not_hold_does_not_follow(premises, conclusion, unknowns):
    with pytest.raises(ValueError):
        follows(conclusion, given=premises, unknowns=unknowns)
