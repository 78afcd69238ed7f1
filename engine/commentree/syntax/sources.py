"""Decodes a source file in the way that its language asks for."""

from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Language


def source_of(data: bytes, language: str | Language | None, decoded: bool = False) -> Source:
    """A notebook's code cells, or a file's text in the encoding that it may declare.

    `decoded` says that the data is UTF-8, whatever it declares.
    """
    if isinstance(language, str):
        language = catalog.load(language) if language else None
    if language and language.notebook:
        from commentree.syntax.layers.notebook import Notebook

        return Notebook(data)
    return Source(data, language.encoding_line if language and not decoded else None)
