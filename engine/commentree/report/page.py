"""Renders a template, its style and its script as one HTML file that can load nothing else."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from commentree import __version__
from commentree.git.history import short
from commentree.phrases import plural
from commentree.report.text import visible

_ASSETS = Path(__file__).parent / "assets"


def _with_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(visible(text)))))


def _finalize(value: Any) -> Any:
    return visible(value) if type(value) is str else value


def _allowed(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _joined(suffix: str, *names: str | None) -> str:
    files = (_ASSETS / f"{name}.{suffix}" for name in names if name)
    return "".join(file.read_text("utf-8") for file in files)


def render(name: str, /, kit: str | None = None, **values: Any) -> str:
    """The page `name`. The style and the script of its `kit` come before its own."""
    style, script = _joined("css", "base", kit, name), _joined("js", kit, name)
    policy = (
        f"default-src 'none'; base-uri 'none'; img-src data:; "
        f"style-src {_allowed(style)}; script-src {_allowed(script)}"
    )
    environment = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"plural": plural, "short": short, "number": "{:,}".format}
    environment.filters["with_code"] = _with_code
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    own_text = {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}
    return environment.get_template(f"{name}.html").render(values | own_text, version=__version__)
