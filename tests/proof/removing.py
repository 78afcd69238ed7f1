from commentree.proof.rewrite import removal


def remove(data, language, spans):
    """Remove units of one span each, which also serves as the unit's id."""
    return removal.remove(data, language, {span: [span] for span in spans}, {})
