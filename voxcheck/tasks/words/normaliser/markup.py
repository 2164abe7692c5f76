"""What is left to say of a text with SSML, Markdown or a synthesiser's control tags in it."""

import html
import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers import expat

from voxcheck.core.language import ENGLISH
from voxcheck.tasks.words.normaliser.english.numerals import LONGEST, cardinal
from voxcheck.tasks.words.normaliser.rule import Match

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKDOWN = re.compile(r"[<*_`~#|\\]|\]\(|&#?\w+;|^[ \t]*(?:[>+]|-[ \t]|==+$)", re.MULTILINE)
_ANY = re.compile(rf"[\[(]|Speaker|{_MARKDOWN.pattern}", re.MULTILINE)

# <|happy|>, an instruction up to <|endofprompt|>, and pauses: <#0.5#>, <750> and [[slnc 500]].
_TOKEN = re.compile(
    r"\A[^\n]*<\|endofprompt\|>|<\|[^<>\n]{1,60}\|>|<#[\d.]+#>|<\d{2,5}>"
    r"|\[\[[a-z]{4} [^\[\]]{1,20}\]\]|^[ \t]*Speaker ?\d+ ?:",
    re.MULTILINE,
)
_SOUNDS = (
    r"laugh|chuckl|giggl|sigh|gasp|cough|sniff|groan|yawn|sob|cry|cries|whisper|shout|scream|mumbl"
    r"|hum|sing|sneez|whistl|inhal|exhal|breath|pant|burp|snort|clap|applause|beep|music|silence"
    r"|(?:long[ -]|short[ -])?(?:pause|break)|clears?[ -]throat|lip-smack"
)
_SOUND = rf"(?:{_SOUNDS})(?:e|s|es|[mb]?ing|ter)?(?: \w+ly|[ :=]+[\d.]+ ?m?s?)?"
_MOODS = (
    "happy|sad|angry|excited|surprised|calm|nervous|scared|worried|sarcastic|curious|confident"
    r"|cheerful|serious|frustrated|disgusted|empathetic|(?:soft|in a hurry) tone"
)
_DIRECTION = re.compile(
    # Any word may be a tag for some synthesiser, but an editor's insertion starts as prose does.
    r"\[ ?(?!(?:the|an?|he|she|it|they|his|her|their|its|of|to|in|is|was|and)\b)"
    r"(?:[a-z\u3040-\u9fff][^\[\]\n]{1,60}|[A-Z]+_[A-Z_]+|[\d.]+ ?m?s"
    rf"|(?i:(?:s|spk|speaker)[ _:]?\d+|(?:{_SOUND}|{_MOODS})(?:[ :=_][^\[\]\n]{{0,20}})?))\]"
    # Parentheses are ordinary punctuation, so only known tags count.
    rf"|\((?i:{_SOUND})\)|(?:^|(?<=[.!?)\]] )|(?<=\)))\((?i:{_MOODS})\)",
    re.MULTILINE,
)

_TAG = r"</?([A-Za-z][\w:.-]*)(?:\s+[\w:.-]+\s*=\s*(?:\"[^\"<]*\"|'[^'<]*'|[\w.%+-]+))*\s*(/?)>"
_XML = re.compile(
    rf"{_TAG}|<!--.*?-->|<!\[CDATA\[.*?\]\]>|(?P<prolog><\?.*?\?>|<!DOCTYPE[^<>]*>)"
    r"|(?P<loose>&#?\w+;|[&<])",
    re.DOTALL,
)
_UNSAID = ("audio", "desc", "lexicon", "meta", "metadata", "SE", "SEs", "SEe")
_WITHIN_WORDS = ("emphasis", "prosody", "phoneme", "mark", "b", "i", "u", "em", "strong", "span")
_SPELLED = ("characters", "character", "spell-out", "verbatim", "letters", "digits", "number_digit")
_CHECKBOX = re.compile(r"^([ \t]*[-*+] )\[[ xX]\] ", re.MULTILINE)
# What Markdown would take for emphasis or a quotation: *123*4#, 2*3*4, and "> 5".
_NOT_MARKDOWN = re.compile(r"(?<![\w*#])(?=[\d*]*#|[\d*]*\d\*\d)[\d*#]*\d[\d*#]*|^>(?= ?\d)", re.M)


def without_markup(text: str, language: str) -> str:
    if not _ANY.search(text):
        return text
    text = _CHECKBOX.sub(r"\1", _TOKEN.sub(" ", text))
    if "<" in text:
        text = _from_xml(text, language)
    if _MARKDOWN.search(text):
        escaped = _NOT_MARKDOWN.sub(lambda code: re.sub("([*>])", r"\\\1", code[0]), text)
        text = "".join(_from_markdown(_markdown().parse(escaped)))
    return _DIRECTION.sub(" ", text)


def _from_xml(text: str, language: str) -> str:
    """Most synthesisers also take tags amid plain text, with a bare & and tags that never close."""
    closed = set(re.findall(r"</([\w:.-]+)", text))

    def well_formed(match: Match) -> str:
        if match["loose"]:
            return html.escape(html.unescape(match[0]))
        return " " if match["prolog"] or (match[1] and match[1] not in closed) else match[0]

    builder, parser = TreeBuilder(), expat.ParserCreate()  # which needs no namespace declared
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(f"<speak>{_XML.sub(well_formed, text)}</speak>", True)
        return _said(builder.close(), language)
    except (expat.ExpatError, ParseError, RecursionError, UnicodeError):
        return re.sub(_TAG, " ", text)


def _said(element: Element, language: str) -> str:
    if element.tag in _UNSAID:
        return " "
    inner = (_said(child, language) + (child.tail or "") for child in element)
    text = (element.text or "") + "".join(inner)
    if element.tag == "sub":
        text = element.get("alias", text)
    elif element.tag in ("say-as", "spell"):
        kind = element.get("interpret-as", "characters").rpartition(":")[2]
        text = _said_as(text.strip(), kind, element.get("format", ""), language)
    return text if element.tag in _WITHIN_WORDS else f" {text} "


def _said_as(text: str, kind: str, order: str, language: str) -> str:
    """Written anew so that it has only the reading that is asked for."""
    if kind in _SPELLED or order == "digits":
        return re.sub(r"(?<=\w)(?=\w)", " ", text)
    if kind in ("expletive", "bleep"):
        return ""
    if text.isdecimal() and "ordinal" in (kind, order):
        return f"{text}th" if language == ENGLISH else f"{text}.\u00ba"
    if kind in ("cardinal", "number") and language == ENGLISH:
        return cardinal(int(text)) if text.isdecimal() and len(text) <= LONGEST else text
    fields = dict(zip(dict.fromkeys(order), re.split(r"[-/.]", text), strict=False))
    if kind == "date" and set(fields) == set("dmy") and len(fields["y"]) == 4:
        return "{y}-{m}-{d}".format_map(fields)
    if kind == "date" and set(fields) == set("dm") and re.fullmatch("0?[1-9]|1[0-2]", fields["m"]):
        return _day_and_month(fields["d"], int(fields["m"]), language) or text
    return text


def _day_and_month(day: str, month: int, language: str) -> str | None:
    from babel.core import UnknownLocaleError
    from babel.dates import format_skeleton

    try:
        return format_skeleton("MMMMd", date(2000, month, int(day)), locale=language)
    except (ValueError, OverflowError, UnknownLocaleError):
        return None


def _from_markdown(tokens: Sequence["Token"]) -> Iterator[str]:
    for token in tokens:
        if token.type == "inline":
            yield from _from_markdown(token.children or ())
        elif token.type in ("text", "code_inline", "fence"):
            yield token.content
        elif token.type == "list_item_open" and token.info:
            yield f"{token.info}{token.markup} "  # it may be a date or a year, so it is said
        if token.block or token.type in ("softbreak", "hardbreak"):
            yield "\n"


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # Indented lines and "[name]: words" are a script's layout far more often than Markdown's.
    return parser.disable(["code", "reference"])
