"""What the elements of XML and HTML do to the text, going by their names in many vocabularies."""

from __future__ import annotations

from enum import Enum, auto
from functools import lru_cache


class ElementRole(Enum):
    """What an element does to the text in it and round it."""

    TOKEN = auto()
    SENTENCE = auto()
    BLOCK = auto()  # ends a passage where it opens and where it closes
    INLINE = auto()
    SPACE = auto()  # stands between words, and what it holds is no text
    HIDDEN = auto()
    ASIDE = auto()  # a text of its own, inside a sentence that goes on after it
    UNKNOWN = auto()  # inline if words stand beside it, and otherwise a block


_NAMES = {
    ElementRole.TOKEN: "w c pc tok token word wf punc punct",
    ElementRole.SENTENCE: "s sentence sent",
    ElementRole.BLOCK: """
        p u div head h1 h2 h3 h4 h5 h6 h li td th tr dd dt item cell ab sp lg stage body text doc
        blockquote pre section article caption figcaption headline post turn""",
    ElementRole.INLINE: """
        a b i em strong span font small big sup sub mark code cite abbr q hi emph name persname
        placename orgname rs foreign mw choice corr reg expan add ins unclear supplied term ref date
        num phr cl r t hyperlink smarttag fldsimple sdt sdtcontent tokens trunc shift""",
    ElementRole.SPACE: """
        br lb pb cb gap pause vocal event incident kinesic tab img milestone line-break align
        time-stamp anon nobreakhyphen""",
    ElementRole.HIDDEN: """
        teiheader header footer nav script style noscript template svg select button del fw speaker
        desc figdesc rdg rt meta metadata standoff fs spangrp linkgrp interpgrp instrtext deltext
        fallback ppr rpr movefrom parse dependencies coreference nonterminals note-citation
        tracked-changes siteinfo""",
    ElementRole.ASIDE: "note footnote txbxcontent",
}
_ROLES_IN_HTML = {
    "s": ElementRole.INLINE,
    "u": ElementRole.INLINE,
    "del": ElementRole.INLINE,
    "head": ElementRole.HIDDEN,
}


@lru_cache(maxsize=1_000)
def local_name(tag: str) -> str:
    """A tag in lower case, without its namespace or prefix."""
    return tag.rpartition("}")[2].rpartition(":")[2].lower()


@lru_cache(maxsize=1_000)
def role_of(tag: str, is_html: bool) -> ElementRole:
    """The role of the elements with this tag."""
    name = local_name(tag)
    if name == "s" and "opendocument" in tag:
        return ElementRole.SPACE
    if is_html and name in _ROLES_IN_HTML:
        return _ROLES_IN_HTML[name]
    for role, names in _NAMES.items():
        if name in names.split():
            return role
    return ElementRole.UNKNOWN
