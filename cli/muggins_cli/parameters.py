"""Checks of the options that go into a request as they were typed."""

import re

import click


def check_token(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch("[!-~]+", text.strip()):
        raise click.BadParameter("a token is one word of ASCII, such as mgt_...")
    return text and text.strip()


def check_text(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    # Python keeps the bytes of an argument that it can't decode as surrogates.
    if text is not None and (not text.strip() or re.search("[\ud800-\udfff]", text)):
        raise click.BadParameter("must be some text in your terminal's encoding")
    return text
