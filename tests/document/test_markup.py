"""HTML, Markdown, CSV and LaTeX, each read back by a parser of that format."""

import csv
import io
import shutil
import subprocess

import pandas as pd
import pytest
from lxml import html

from regkit.document import Document, Table
from regkit.document.numbers import number
from tests.document.samples import AWKWARD_NAMES, comparison, everywhere, steps, summary


def tags(page):
    return [element.tag for element in page.iter()]


def test_pandas_reads_a_table():
    (frame,) = pd.read_html(io.StringIO(summary().tables[1].as_html()), header=0, index_col=0)
    assert frame["계수"].tolist() == [-12.648, 0.770, 0.280, 1.106]
    (frame,) = pd.read_html(io.StringIO(comparison().as_html()))
    assert frame["모형 2", "SE"][0] == 0.297


def test_html_typesets_mathematics_without_a_script():
    page = html.fromstring(steps().as_html())
    assert {"math", "mfrac", "msqrt", "msup", "mover", "mtable"} <= set(tags(page))
    assert not page.xpath("//script | //link | //*[@src]")
    assert "mathjax_ignore" in page.classes
    # This is what stays when a notebook strips the tags.
    assert "((((R^2)/(p)))/(((1−R^2)/(2))))" in page.text_content()


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_in_html(name):
    page = html.fromstring(everywhere(name).as_html())
    assert tags(page) == tags(html.fromstring(everywhere("a b").as_html()))
    assert page.text_content().replace("\xa0", " ").count(name) == 16


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_in_markdown(name):
    parser = pytest.importorskip("markdown_it").MarkdownIt().enable(["table", "strikethrough"])
    page, plain = (
        html.fromstring(parser.render(everywhere(each).as_markdown())) for each in (name, "a")
    )
    assert tags(page) == tags(plain)
    assert page.text_content().count(name) == 17


def test_csv_holds_no_formula():
    names = ["=1+1", " @a", "+a", "-a", "\t=1", 'a,"b"', "-1.5"]
    text = Table(["name", "B"], [[name, number(-2)] for name in names]).as_csv()
    _, *rows = csv.reader(io.StringIO(text))
    assert [row[0] for row in rows] == ["'=1+1", "' @a", "'+a", "'-a", "' =1", 'a,"b"', "-1.5"]
    assert {row[1] for row in rows} == {"-2.000"}


def test_a_latex_fragment_names_its_packages():
    first, *rest = comparison().as_latex().splitlines()
    assert first == r"% \usepackage{adjustbox,amsmath,booktabs,longtable,pifont,kotex}"
    assert any(r"\cmidrule(lr){2-7}\cmidrule(lr){8-13}" in line for line in rest)
    assert "kotex" not in everywhere("a").as_latex()
    assert r"\frac{R^{{2}}}{p}" in steps().as_latex()


def has_korean_xelatex():
    tools = all(map(shutil.which, ["xelatex", "kpsewhich", "pdftotext"]))
    return tools and not subprocess.run(["kpsewhich", "kotex.sty"], capture_output=True).returncode


@pytest.mark.skipif(not has_korean_xelatex(), reason="needs xelatex, kotex and pdftotext")
def test_xelatex_prints_every_name_and_row(tmp_path):
    long = Table(["머리글", "B"], [[f"row{n}", number(n)] for n in range(90)])
    named = [block for name in AWKWARD_NAMES for block in everywhere(name).blocks]
    blocks = [*summary().blocks, *steps().blocks, *comparison(3).blocks, *named, long]
    Document("보고서", blocks, "ko").save(tmp_path / "a.tex")
    command = ["xelatex", "-interaction=nonstopmode", "-no-shell-escape", "a.tex"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    log = (tmp_path / "a.log").read_text("utf-8", "replace")
    assert "Missing character" not in log
    assert "Overfull" not in log
    text = subprocess.check_output(["pdftotext", "-raw", "a.pdf", "-"], cwd=tmp_path).decode()
    packed = "".join(text.split())
    assert [name for name in AWKWARD_NAMES if packed.count(name.replace(" ", "")) < 10] == []
    assert "row89" in packed
    assert packed.count("머리글") > 1
