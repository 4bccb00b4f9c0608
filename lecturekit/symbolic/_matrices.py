"""A standard form for expressions in matrices whose sizes are symbols.

A *word* is a product of matrices, kept as a tuple because their order matters. Every
expression multiplies out to a sum of words, each with a scalar coefficient.
"""

from collections import defaultdict
from collections.abc import Iterable

import sympy as sp

Word = tuple[sp.MatrixExpr, ...]
Words = dict[Word, sp.Expr]


def _rank(word: Word) -> tuple:
    return len(word), sp.default_sort_key(sp.Tuple(*word))


def _gather(terms: Iterable[tuple[Word, sp.Expr]]) -> Words:
    gathered: Words = defaultdict(lambda: sp.S.Zero)
    for word, coefficient in terms:
        for shorter, factor in _cancel(word).items():
            gathered[shorter] += coefficient * factor
    return {word: c for word, c in gathered.items() if sp.cancel(c) != 0}


def _cancel(word: Word) -> Words:
    """Use M M⁻¹ = I. If M is a sum L + R, that says L M⁻¹ = I - R M⁻¹."""
    for place, letter in enumerate(word):
        if not isinstance(letter, sp.Inverse):
            continue
        rest = words(letter.arg)
        longest = max(rest, key=_rank)
        del rest[longest]
        for start in (place - len(longest), place):
            end = start + len(longest) + 1
            on_left = start < place
            pattern = (*longest, letter) if on_left else (letter, *longest)
            if start >= 0 and word[start:end] == pattern:
                before, after = word[:start], word[end:]
                terms = [(before + after, sp.S.One)]
                for other, coefficient in rest.items():
                    middle = (*other, letter) if on_left else (letter, *other)
                    terms.append((before + middle + after, -coefficient))
                return _gather(terms)
    return {word: sp.S.One}


def _product(factors: Iterable[Words]) -> Words:
    result: Words = {(): sp.S.One}
    for factor in factors:
        result = _gather(
            (left + right, result[left] * factor[right])
            for left in result
            for right in factor
        )
    return result


def _inverse(terms: Words, size: sp.Expr) -> Words:
    longest = max(terms, key=_rank)
    scale = terms[longest]
    if len(terms) == 1 and all(letter.is_square for letter in longest):
        inverses = [
            words(letter.arg)
            if isinstance(letter, sp.Inverse)
            else {(sp.Inverse(letter),): sp.S.One}
            for letter in reversed(longest)
        ]
        return _product([{(): 1 / scale}, *inverses])
    scaled = {word: sp.cancel(c / scale) for word, c in terms.items()}
    return {(sp.Inverse(as_matrix(scaled, (size, size))),): 1 / scale}


def words(expr: sp.Basic, transposed: bool = False) -> Words:
    """Multiply out an expression, or its transpose, and cancel inverses."""
    if not expr.is_Matrix:
        return {(): expr}
    if isinstance(expr, sp.ZeroMatrix):
        return {}
    if isinstance(expr, sp.Identity):
        return {(): sp.S.One}
    if isinstance(expr, sp.Transpose):
        return words(expr.arg, not transposed)
    if isinstance(expr, sp.MatAdd):
        parts = [words(part, transposed) for part in expr.args]
        return _gather(term for part in parts for term in part.items())
    if isinstance(expr, sp.MatMul):
        factors = reversed(expr.args) if transposed else expr.args
        return _product(words(factor, transposed) for factor in factors)
    if isinstance(expr, sp.MatPow) and expr.exp.is_Integer:
        base = words(expr.base, transposed)
        if expr.exp < 0:
            base = _inverse(base, expr.rows)
        return _product([base] * abs(int(expr.exp)))
    return {(sp.Transpose(expr) if transposed else expr,): sp.S.One}


def as_matrix(terms: Words, shape: tuple[sp.Expr, sp.Expr]) -> sp.MatrixExpr:
    """Turn a sum of words back into an expression."""
    products = []
    for word in sorted(terms, key=_rank):
        factors = list(word) or [sp.Identity(shape[0])]
        if terms[word] != 1:
            factors.insert(0, terms[word])
        products.append(sp.MatMul(*factors) if len(factors) > 1 else factors[0])
    if not products:
        return sp.ZeroMatrix(*shape)
    return sp.MatAdd(*products) if len(products) > 1 else products[0]


def trace(matrix: sp.MatrixExpr) -> sp.Expr:
    """Return a standard form of the trace, which turning a word round leaves alone."""
    return sp.Add(
        *(c * _word_trace(word, matrix.rows) for word, c in words(matrix).items())
    )


def _word_trace(word: Word, size: sp.Expr) -> sp.Expr:
    if not word:
        return size
    (mirrored,) = words(sp.MatMul(*word), transposed=True)
    turns = [each[k:] + each[:k] for each in (word, mirrored) for k in range(len(each))]
    for turn in turns:
        if turn not in _cancel(turn):
            return trace(as_matrix(_cancel(turn), turn[0].shape[:1] * 2))
    # Where the sizes narrow to 1 twice, the product is of two numbers.
    for turn in turns:
        ends = [k + 1 for k, letter in enumerate(turn) if letter.cols == 1]
        if turn[0].rows == 1 and len(ends) > 1:
            return _word_trace(turn[: ends[0]], 1) * _word_trace(turn[ends[0] :], 1)
    if len(word) == 1 and isinstance(word[0], sp.Inverse) and word[0].rows == 1:
        return 1 / trace(word[0].arg)
    return sp.Trace(as_matrix({min(turns, key=_rank): sp.S.One}, (size, size)))
