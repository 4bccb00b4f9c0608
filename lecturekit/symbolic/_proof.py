"""Decide whether two expressions are equal, and whether equations imply others."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import sympy as sp

from lecturekit.symbolic._matrices import as_matrix, trace, words
from lecturekit.symbolic._sums import standard_form
from lecturekit.symbolic._witness import agree, scalar_if_single

Side: TypeAlias = sp.Basic | sp.MatrixBase | float
Pair = tuple[sp.Basic, sp.Basic]


def exact(side: Side) -> sp.Basic:
    """Read a side with its decimals as fractions, so that 0.1 + 0.2 is 0.3."""
    if isinstance(side, str):
        raise TypeError(f"Text can't be checked. Write {side!r} as a SymPy expression.")
    expr = sp.sympify(side)
    if isinstance(expr, sp.NDimArray) and expr.rank() <= 2:
        expr = sp.ImmutableMatrix(expr.tolist())
    if not isinstance(expr, sp.Expr):
        raise TypeError(f"{side!r} is not an expression or a matrix.")
    expr = expr.replace(sp.UnevaluatedExpr, lambda held: held)
    return expr.xreplace({x: sp.Rational(str(x)) for x in expr.atoms(sp.Float)})


def _has_entries(matrix: sp.Basic) -> bool:
    """Say whether a matrix is written out entry by entry, at least in part."""
    parts = sp.preorder_traversal(matrix)
    return any(isinstance(part, sp.MatrixBase) for part in parts)


def _tidy(expr: sp.Basic) -> sp.Basic:
    """Return the standard form of a scalar or a matrix. A 1 × 1 matrix is a scalar."""
    expr = expr.replace(
        lambda part: isinstance(part, sp.Derivative) and part.has(sp.MatrixExpr),
        lambda part: part.expr.diff(*part.variable_count),
    )
    if not expr.is_Matrix:
        return standard_form(expr)
    if _has_entries(expr):
        entries = expr if isinstance(expr, sp.MatrixBase) else expr.doit().as_explicit()
        return scalar_if_single(entries.applyfunc(standard_form))
    if expr.shape == (1, 1):
        return standard_form(trace(expr))
    return as_matrix(words(expr), expr.shape)


def _gaps(left: sp.Basic, right: sp.Basic) -> list[sp.Expr]:
    """List scalars that are all zero only if two tidied sides are equal."""
    if left == 0:
        left, right = right, left
    if not left.is_Matrix and not right.is_Matrix:
        return [left - right]
    if right == 0:
        right = 0 * left
    if not (left.is_Matrix and right.is_Matrix and left.shape == right.shape):
        return [sp.S.One]
    if isinstance(left, sp.MatrixBase) or isinstance(right, sp.MatrixBase):
        return list(left.as_explicit() - right.as_explicit())
    return [standard_form(c) for c in words(sp.MatAdd(left, -right)).values()]


def _as_unknowns(expr: sp.Basic) -> dict[sp.Basic, sp.Dummy]:
    return {part: sp.Dummy() for part in expr.atoms(sp.Sum, sp.Trace)}


def _is_zero(gap: sp.Expr) -> bool:
    plain = gap.xreplace(_as_unknowns(gap))
    if plain == 0 or sp.expand(sp.numer(sp.together(plain))) == 0:
        return True
    return sp.simplify(plain) == 0 or _is_zero_by_induction(gap)


def _is_zero_by_induction(gap: sp.Expr) -> bool:
    """Prove that sums of m terms cancel: they do for one, and one more adds nothing."""
    counts = {limit[2] for each in gap.atoms(sp.Sum) for limit in each.limits}
    if len(counts) != 1 or not (count := counts.pop()).is_Symbol:
        return False
    gap = sp.numer(sp.together(gap))
    base = standard_form(gap.subs(count, 1))
    step = sp.expand_mul(standard_form(gap.subs(count, count + 1) - gap))
    return all(not part.has(sp.Sum) and _is_zero(part) for part in (base, step))


def same(left: Side, right: Side) -> bool:
    """Say whether two expressions, or two matrices, are certainly equal.

    Algebra must prove it, and both sides must also agree at random exact values,
    with their sums and matrices written out at small sizes.
    """
    left, right = exact(left), exact(right)
    if left == right:
        return True
    return agree(left, right) and all(map(_is_zero, _gaps(_tidy(left), _tidy(right))))


def contradictory(left: sp.Basic, right: sp.Basic) -> bool:
    """Say whether the sides differ by a constant, so that nothing makes them equal."""
    gaps = _gaps(_tidy(left), _tidy(right))
    if any(side.is_Matrix and side.has(sp.MatrixSymbol) for side in (left, right)):
        return False  # such gaps are coefficients of matrices, not entries
    return any(gap.is_number and not same(gap, 0) for gap in gaps)


def _witnessed(expr: sp.Basic) -> sp.Basic:
    """Return the standard form, having tested that it has the same value."""
    tidied = _tidy(expr)
    if tidied != expr and not agree(expr, tidied):
        raise ValueError(f"SymPy can't evaluate {expr} reliably.")
    return tidied


def substituted(side: Side, given: Mapping[sp.Basic, Side]) -> sp.Basic:
    """Make each substitution in turn, however the side's sums and products are cut."""
    expr = exact(side)
    for old, new in given.items():
        if isinstance(old, sp.Symbol | sp.Indexed | sp.MatrixSymbol):
            expr = _witnessed(expr) if expr.has(sp.Derivative) else expr
            expr = expr.xreplace({old: exact(new)})
        elif old.is_Matrix:
            expr = _with_product_replaced(expr, old, exact(new))
        else:
            expr = _with_scalar_replaced(expr, old, exact(new))
    return expr


def _with_product_replaced(expr: sp.Basic, old: sp.Basic, new: sp.Basic) -> sp.Basic:
    if not new.is_Matrix:
        new = sp.ZeroMatrix(*old.shape) if new == 0 else new * sp.Identity(old.rows)

    def replaced(product: sp.MatMul) -> sp.MatrixExpr:
        flat = as_matrix(words(product), product.shape)
        flat = flat.subs(old, new)
        # What is given of a product holds of its transpose, but Mᵀ = M must not undo.
        return flat if new.has(old.T) else flat.subs(old.T, new.T)

    return expr.subs(old, new).replace(lambda p: isinstance(p, sp.MatMul), replaced)


def _with_scalar_replaced(expr: sp.Basic, old: sp.Expr, new: sp.Expr) -> sp.Basic:
    expr, old = _witnessed(expr), _witnessed(old)
    if not old.has(sp.Sum):
        return expr.subs(old, new)
    # What is given about several sums is a fact about the longest of them.
    longest, unknown = max(sp.ordered(old.atoms(sp.Sum)), key=sp.count_ops), sp.Dummy()
    (value,) = sp.solve(old.xreplace({longest: unknown}) - new, unknown)
    return expr.xreplace({longest: value})


def implies(premises: list[Pair], conclusion: Pair, unknowns: Sequence) -> bool:
    """Say whether every solution of the premises satisfies the conclusion."""
    tidied = [(_witnessed(left), _witnessed(right)) for left, right in premises]
    left, right = map(_witnessed, conclusion)
    if any(unknown.is_Matrix for unknown in unknowns):
        solution = _matrix_solution(tidied, unknowns)
        return same(left.xreplace(solution), right.xreplace(solution))

    known = sp.Tuple(*(gap for pair in tidied for gap in _gaps(*pair)))
    claimed = sp.Tuple(*_gaps(left, right))
    if left.is_Matrix and not _has_entries(left):
        raise ValueError("Name the MatrixSymbol that is unknown.")
    names = _as_unknowns(sp.Tuple(known, claimed))
    if any(part.has(*unknowns) for part in names.keys() - set(unknowns)):
        raise ValueError("An unknown can't be moved out of its sum.")
    unknowns = [_tidy(unknown).xreplace(names) for unknown in unknowns]
    known, claimed = known.xreplace(names), claimed.xreplace(names)
    solution = _linear_solution(known, unknowns)
    return all(same(gap.xreplace(solution), 0) for gap in claimed)


def _linear_solution(gaps: sp.Tuple, unknowns: Sequence) -> dict:
    """Solve linear equations. Of any others, SymPy might miss a solution."""
    tops = [sp.numer(sp.together(gap)) for gap in gaps]
    polynomials = [top.as_poly(*unknowns) for top in tops]
    if any(each is None or each.total_degree() > 1 for each in polynomials):
        raise ValueError("The given equations must be linear in the unknowns.")
    solutions = sp.solve(tops, unknowns, dict=True, simplify=False)
    if not solutions or not all(same(gap.xreplace(solutions[0]), 0) for gap in gaps):
        raise ValueError(f"The given equations can't be solved for {unknowns}.")
    return solutions[0]


def _matrix_solution(premises: list[Pair], unknowns: Sequence) -> dict:
    """Solve one equation that can be put in the form M w + b = 0, with M square."""
    if len(premises) != 1 or len(unknowns) != 1:
        raise ValueError("With a MatrixSymbol, give one equation and one unknown.")
    (w,), sides = unknowns, premises[0]
    left, right = (sp.ZeroMatrix(*w.shape) if side == 0 else side for side in sides)
    terms = words(left - right)
    with_w = {word[:-1]: c for word, c in terms.items() if word[-1:] == (w,)}
    without = {word: c for word, c in terms.items() if word[-1:] != (w,)}
    matrix, b = as_matrix(with_w, (w.rows, w.rows)), as_matrix(without, w.shape)
    if with_w and left.shape == w.shape and not sp.Tuple(matrix, b).has(w):
        solution = {w: sp.MatMul(-1, sp.Inverse(matrix), b)}
        if same(left.xreplace(solution), right.xreplace(solution)):
            return solution
    raise ValueError(f"The given equation is not M {w} = b for an invertible M.")
