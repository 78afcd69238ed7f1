"""Removals in templates and notebooks, checked against Jinja and against the JSON."""

import json

import jinja2
import pytest

from commentree.proof.compare import compare
from commentree.proof.rewrite.rewording import reword
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from tests.proof.removing import remove


def swept(data, language):
    comments = analyse(data, catalog.load(language)).comments
    return remove(data, language, [(c.start_byte, c.end_byte) for c in comments]).data


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        ("html+jinja", "<p>\n  {# a #}\n  b{# c #}d <!-- e -->\n</p>\n", "<p>\n  bd\n</p>\n"),
        ("yaml+jinja", "# a\nn: a {# b #}\nm: 2\n", "n: a\nm: 2\n"),
        ("yaml+jinja", "a: {% if 1 %}b{% endif %} # c\nd:\n", "a: {% if 1 %}b{% endif %} \nd:\n"),
        ("html+erb", "<%= a %>\n\n<%# b %>\n<%= c %>\n", "<%= a %>\n\n<%= c %>\n"),
        ("sql+jinja", "{# a -- b #}\nselect {{ c }} -- d\n", "select {{ c }}\n"),
        ("jinja", "a\n\n{# b #}\n\nc {# d #}\n", "a\n\n\nc \n"),
        ("go-template", "a\n{{/* b */}}\nc\n{{- /* d */}}\ne\n", "a\n\nc\ne\n"),
        (
            "yaml+go-template",
            "a:\n  # b\n  {{- f . | nindent 2 }}\n",
            "a:\n  {{- f . | nindent 2 }}\n",
        ),
        ("html+erb", "<%# a %>\n<% b # c\n%>\n<!-- d -->\n<p>\n", "<% b\n%>\n<p>\n"),
        ("razor", "@{\n  // a\n  f();\n  @* b *@\n  g();\n}\n", "@{\n  f();\n  g();\n}\n"),
        ("blade", "{{-- a --}}\n@php\n// b\n$c = 1;\n@endphp\n", "@php\n$c = 1;\n@endphp\n"),
        ("php", "<p>\n<!-- a -->\n<?php // b\nf(); ?>\n", "<p>\n<?php\nf(); ?>\n"),
        ("c+configure", "/* a */\n#cmakedefine B @B@\n", "#cmakedefine B @B@\n"),
    ],
)
def test_comments_of_each_layer_go(language, before, after):
    assert swept(before.encode(), language).decode() == after


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("html+jinja", "a {#- joins -#} b"),
        ("html+jinja", "<pre>a\n{# a blank line, or none #}\nb</pre>"),
        ("html+jinja", "<script>f(`a\n{# a blank line, or none #}\nb`)</script>"),
        ("html+jinja", "{{ '' }}{ {#- makes a tag #}{ a }}"),
        ("jinja", "a{% if 1 -%}\n {# holds the space back #} b{% endif %}"),
        ("yaml+jinja", "a: |\n  b\n  {# a blank line, or none #}\n  c\n"),
        ("shell+jinja", "echo a \\\n{# ends the command, or not #}\nb\n"),
    ],
)
def test_a_removal_never_changes_the_words_that_are_printed(language, source):
    after = swept(source.encode(), language).decode()
    for trims in (False, True):
        environment = jinja2.Environment(trim_blocks=trims, lstrip_blocks=trims)
        old, new = (environment.from_string(text).render() for text in (source, after))
        assert old == new


@pytest.mark.parametrize(
    ("language", "old", "new"),
    [
        ("html+jinja", "{{ 'a b' }}", "{{ 'a  b' }}"),
        ("html+erb", "<%= 'a b' %>", "<%= 'a  b' %>"),
        ("jinja", "a\n\nb", "a\nb"),
        ("html+jinja", "<!-- {% if a %} -->{% endif %}", "{% endif %}"),
        ("php", "<?php f() ?>\n<!-- a --><p> <b>", "<?php f() ?>\n<p>  <b>"),
    ],
)
def test_the_proof_refuses_more_than_a_comment(language, old, new):
    assert compare(old.encode(), new.encode(), language).faults


def notebook(*sources, kernel="python", indent=1, **options):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["# A heading"]}]
    output = {"output_type": "stream", "name": "stdout", "text": ["# printed\n"]}
    for source in sources:
        lines = source.splitlines(keepends=True) if indent else source
        cells.append({"cell_type": "code", "metadata": {}, "outputs": [output], "source": lines})
    document = {"cells": cells, "metadata": {"kernelspec": {"language": kernel}}, "nbformat": 4}
    return json.dumps(document, indent=indent, **options) + "\n"


CELLS = {
    '# é "😀"\n# two\nx = "# no"  # a\n\n\n# last': 'x = "# no"',
    "# only": "",
    "\nkept = 1\n\n": "\nkept = 1\n\n",
    '"a value"\n!curl a#b # no\n%env A=b # no\ny = (1\n  % 2)  # b\n': (
        '"a value"\n!curl a#b # no\n%env A=b # no\ny = (1\n  % 2)\n'
    ),
    "%%bash\n# c\necho $#": "%%bash\necho $#",
    "%%time\nf()  # d": "%%time\nf()",
    "%%writefile a.txt\n# no": "%%writefile a.txt\n# no",
    "# stops the magic\n%%time\nf()": "# stops the magic\n%%time\nf()",
}


@pytest.mark.parametrize("indent", [1, None])
@pytest.mark.parametrize("ensure_ascii", [True, False])
@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_a_notebook_loses_only_its_comments(indent, ensure_ascii, ending, encoding):
    before, after = (
        notebook(*sources, indent=indent, ensure_ascii=ensure_ascii)
        .replace("\n", ending)
        .encode(encoding)
        for sources in (CELLS, CELLS.values())
    )
    assert swept(before, "notebook").decode(encoding) == after.decode(encoding)


def test_a_reworded_comment_is_written_as_jupyter_would():
    data = notebook("# a\nx = 1").encode()
    (comment,) = analyse(data, catalog.load("notebook")).comments
    done = reword(data, "notebook", {(comment.start_byte, comment.end_byte): 'say "b"\nand c'}).data
    assert done.decode() == notebook('# say "b"\n# and c\nx = 1')


@pytest.mark.parametrize(
    ("was", "now"),
    [("# printed", "# other"), ("# A heading", ""), ("a  b", "a b"), ("c  d", "c d")],
)
def test_the_proof_refuses_any_other_change_to_a_notebook(was, now):
    old = notebook('"a  b"', "!echo 'c  d'")
    assert compare(old.encode(), old.replace(was, now).encode(), "notebook").faults


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (notebook("x")[:-9], "no Jupyter notebook"),
        ('{"worksheets": []}', "no Jupyter notebook"),
        (notebook("x", kernel="stata"), "cell 2 is in an unknown language"),
    ],
)
def test_a_notebook_that_cannot_be_read_is_degraded(text, doubt):
    assert doubt in analyse(text.encode(), catalog.load("notebook")).doubt


def test_every_command_works_on_a_notebook(repo):
    repo.commit({"r.ipynb": notebook("x <- 5 %% 2 # odd", kernel="R")})
    text = notebook("x = 1", "def f():\n    # print(x)\n    return 1")
    repo.write({"a.ipynb": text})
    line = text[: text.index("# print(x)")].count("\n") + 1
    units = [json.loads(u) for u in repo.run("scan", "--format=jsonl").stdout.splitlines()]
    assert [(u["language"], u["text"], u["symbol"]) for u in units] == [
        ("python", "# print(x)", "cell 3: f"),
        ("r", "# odd", "cell 2"),
    ]
    assert units[0]["start_line"] == line
    for command in ("audit", "check"):
        assert f"a.ipynb:{line} (cell 3)" in repo.run(command, status=None).stdout
    repo.commit()
    repo.write({"a.ipynb": notebook("x = 1", "def f():\n    return 1")})
    repo.run("verify")
