"""Errors that a person is meant to read."""


def N_(text: str) -> str:
    """Mark text for the catalogue. It is translated later, when its reader is known."""
    return text


def quote(text: str) -> str:
    """Untrusted text, made short and harmless for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def sentence(text: str) -> str:
    """A refusal's text as a sentence, with a capital and a full stop.

    Refusals have neither, since they are worded to follow "thirteen: ".
    """
    return text if text.endswith(".") else f"{text[:1].upper()}{text[1:]}."


class Refusal(Exception):
    """Something that cannot be done, and why: an English template and the facts that fill it."""

    def __init__(self, template: str, /, **facts: object) -> None:
        super().__init__(template)
        self.template = template
        self.facts = facts

    def __str__(self) -> str:
        return self.template.format(**self.facts)
