"""What students and markers write is shown as they saw it, and stays inert."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.homework.reports.maths import typeset
from tools.homework.reports.render import markdown, output

PNG = "data:image/png;base64,AAAA"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (f"![]({PNG})", f'src="{PNG}"'),
        (f'<img src="{PNG}" width="900">', f'src="{PNG}"'),
        ("![](attachment:my%20a.png)", f'src="{PNG}"'),
        ("![](photo.jpg)", "The picture photo.jpg was not handed in."),
        ("![](https://example.org/a.png)", "example.org/a.png was not handed in."),
        ("E<sub>2</sub><br>next", "E<sub>2</sub><br>next"),
        ("[this](https://example.org/a)", '<a href="https://example.org/a">this</a>'),
        ("[chapter](../book/a.ipynb)", "<p>chapter</p>"),
        (r"so \(E_2\) is", r'<span class="maths">\(E_2\)</span>'),
        ("$a<b$ and $c>d$", r'<span class="maths">\(a&lt;b\)</span>'),
        ("<script>go()</script>", "&lt;script&gt;go()"),
    ],
)
def test_markdown(text, html):
    assert html in markdown(text, {"attachment:my a.png": PNG})


def drawn(tex):
    return BeautifulSoup(typeset(markdown(f"${tex}$")), "html.parser")


def test_a_formula_brings_its_glyphs_and_no_others():
    drawn("z")
    page = drawn(r"\R < \bm{x}$ and $y")
    used = {use["xlink:href"] for use in page.select("use")}
    assert len(used) == 4 and used == {f"#{path['id']}" for path in page("path")}
    assert page.find("mjx-container")["aria-label"] == r"\R < \bm{x}"


@pytest.mark.parametrize("tex", [r"\frac{<b>", r"\def\a{\a}\a", "x+" * 2000 + "x"])
def test_wrong_or_endless_tex_is_shown_as_typed(tex):
    assert drawn(tex).code.text == tex


@pytest.mark.slow
def test_a_formula_that_would_use_all_the_memory_harms_no_other():
    greedy = r"\begin{alignat}{9999999999}x\end{alignat}"
    assert drawn(greedy).code.text == greedy
    assert len(drawn("p+q").select("path")) == 3


def test_one_students_macro_does_not_reach_another():
    drawn(r"\def\beta{7}\beta")
    assert drawn(r"\beta ").use["xlink:href"].endswith("1D6FD")


@pytest.mark.parametrize(
    "tex",
    [
        r"\href{https://example.org}{x}",
        r'\mmlToken{mi}[href="javascript:go()",style="position:fixed",id="total"]{x}',
        r'\text{"><a id="total">}',
        r'\color{"><a id="total">}x',
    ],
)
def test_tex_adds_no_link_or_style(tex):
    assert not drawn(tex).select("a, #total, [style*=fixed]")


def test_a_comments_lines_stay_lines():
    assert "one<br>" in markdown("one\ntwo", breaks=True)


@pytest.mark.parametrize("piece", ["<div>", "<b>", "[", "$", r"\(", "![a]("])
def test_absurd_nesting_is_no_trouble(piece):
    for count in (1500, 100_000):
        assert "end" in markdown(piece * count + "<img src=a> end")


PIECES = [
    *[
        "<script>",
        "</div>",
        "</section>",
        "<form>",
        "<style>",
        "<!--",
        "<textarea>",
        "<table>",
        "<svg>",
    ],
    *["<img src=x onerror=go()>", "<a href=javascript:go()>", '<p id="total">'],
    *["[a](data:text/html,x)", "$", "$$", r"\[", r"\]", "(1)", '"', "`", "\n\n", "a"],
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
def test_nothing_runs_or_escapes_its_box(text, as_picture):
    html = output("image/png", text) if as_picture else markdown(text)
    page = BeautifulSoup(f"<section>{html}</section><footer></footer>", "html.parser")
    assert page.footer.parent is page
    assert not page.select(
        "script, style, form, textarea, svg, [onerror], [id], [href]"
    )
