import os
import re
import shutil
import subprocess
import sys

import pytest
from sphinx_external_toc.parsing import parse_toc_yaml

from tools import ROOT
from tools.course import load
from tools.published import page_text
from tools.site import pdf

COURSE = load()
PUBLISHED = [name for name in COURSE.pages if COURSE.publishes(name)]


def make_pdf(**environment):
    return subprocess.run(
        [sys.executable, "-m", "tools.site.pdf"],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


def test_without_tex_it_names_the_packages_before_any_work(tmp_path):
    run = make_pdf(PATH=str(tmp_path))
    assert run.returncode == 1
    assert run.stdout == ""
    assert (
        "apt-get install texlive-xetex latexmk texlive-latex-extra "
        "texlive-fonts-recommended fonts-freefont-otf\n"
    ) in run.stderr


def test_only_the_missing_package_is_named(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(pdf, "_tex_finds", lambda name: name != "FreeSerif.otf")
    with pytest.raises(SystemExit, match="apt-get install fonts-freefont-otf\n"):
        pdf.require_tex()


@pytest.fixture(scope="module")
def book(tex, site):
    # After the site, so that two builds never fill the cache of results at once.
    pdf.PDF.unlink(missing_ok=True)
    return make_pdf()


def built(suffix):
    return pdf.PDF.with_suffix(suffix).read_text(encoding="utf-8", errors="replace")


@pytest.mark.slow
def test_the_book_builds_without_a_fault(book):
    assert book.returncode == 0, book.stderr
    assert str(pdf.PDF) in book.stdout
    assert pdf.PDF.read_bytes().startswith(b"%PDF")
    assert pdf.faults(built(".log")) == []


@pytest.mark.slow
def test_every_page_of_the_site_is_a_chapter_in_order(book):
    parts = parse_toc_yaml(ROOT / "_toc.yml").root.subtrees
    parts = [part for part in parts if set(part.files()) & set(PUBLISHED)]
    labels = re.findall(r"\\newlabel\{([^}]*)::doc\}", built(".aux"))
    assert labels == PUBLISHED
    contents = built(".toc")
    assert contents.count(r"\contentsline {chapter}") == len(PUBLISHED)
    assert re.findall(r"\\contentsline \{part\}\{(.*?)\}", contents) == [
        part.caption for part in parts
    ]
    assert r"\numberline" not in contents


@pytest.mark.slow
def test_outputs_are_printed_and_folded_code_is_not(book):
    source = built(".tex")
    notebooks = "".join(page_text(COURSE, name) for name in PUBLISHED)
    assert source.count(r"\begin{figure}") == notebooks.count('"image/png":')
    assert source.count("Live on the website.") == notebooks.count("<iframe title=")
    assert source.count(r"\solutionheading") == notebooks.count("#### Solution")
    assert r"\dataframe{" in source
    assert not re.search(
        r"tag_hide-input\}\s*\\begin\{sphinxuseclass\}\{cell_input", source
    )


@pytest.mark.slow
def test_each_kind_of_fault_is_caught_in_a_real_log(tex, tmp_path):
    (tmp_path / "bad.tex").write_text(
        r"""\documentclass{article}\usepackage{hyperref}\begin{document}
        漢 \hyperref[nowhere]{link}\par
        \noindent\rule{\dimexpr\linewidth+1pt}{1pt}\par
        \noindent\rule{\dimexpr\linewidth+12pt}{1pt}
        \end{document}""",
        encoding="utf-8",
    )
    subprocess.run(
        ["xelatex", "-interaction=batchmode", "bad"], cwd=tmp_path, check=True
    )
    glyph, link, line = pdf.faults((tmp_path / "bad.log").read_text(encoding="utf-8"))
    assert "漢" in glyph
    assert "nowhere" in link
    assert "12.0pt too wide" in line
