"""What writers call a references section, and what they call the sections after it."""

import re
from enum import IntEnum

from citations.labels import LABELS, bare_label

LONGEST_LABEL = 80
_STRONG = {"bibliography", "workscited", "引用的著作", *(labels.references.casefold() for labels in LABELS.values())}
# Every label holds one of these, which are quicker to look for than a label is to read.
_STEMS = (
    *_STRONG,
    "参考",
    "參考",
    "引用",
    "来源",
    "來源",
    "注",
    "信源",
    "出处",
    "出處",
    "引文",
    "reference",
    "source",
    "notes",
    "citations",
    "cited",
    "works",
)
_NAME = (
    r"(?:[参參]考|引用)(?:文[献獻]|[资資]料|[来來]源|[链鏈]接|[网網][页頁址])?|(?:[资資]料|信息|[数數][据據]|文[献獻])?[来來]源|脚注|尾注"
    r"|(?:[参參]考|[资資]料|引用)?(?:信源|出[处處])|引文"
    r"|references?|sources?|citations|footnotes|endnotes|bibliography|workscited|literaturecited"
)
_WEAK = (
    rf"(?:(?:附[录錄]|appendix)\w{{0,2}}[:：.-]?)?(?:主要|关键|key|main|selected|cited)?(?:\w{{2,5}}(?:and|&|[与和及]))?(?:{_NAME})"
    r"(?:列表|清[单單]|list|cited|used|consulted|[与和及]\w{2,6}|(?:and|&|/)[a-z]{4,16})?(?:[(（/][\w,]+[)）]?)?"
)
_NOT_REFERENCES = (
    r"(?i)附[录錄]|免[责責]|致[谢謝]|研究方法|局限|修[订訂]|下一步"
    r"|appendix|disclaimer|acknowledg|about the|methodology|limitations|changelog|revision|next steps"
)


class Strength(IntEnum):
    NONE = 0
    WEAK = 1  # Sources: it names a bibliography only if most entries hold a link
    STRONG = 2  # References


def has_stem(text: str, own_label: str) -> bool:
    folded = text.casefold().replace(" ", "").replace("\u3000", "")
    return any(stem in folded for stem in _STEMS) or (own_label != "" and own_label in folded)


def strength_of(line: str, own_label: str) -> Strength:
    """`own_label` is the user's label for the bibliography, as `bare_label` reads it."""
    if len(line) >= LONGEST_LABEL or not has_stem(line, own_label):
        return Strength.NONE
    label = bare_label(line)
    parts = re.findall(r"[a-zé]+|[^\Wa-zé]+", label)
    is_pair = len(parts) == 2 and _STRONG.issuperset(parts)  # 参考文献 (References)
    if label in _STRONG or is_pair or (own_label and label == own_label):
        return Strength.STRONG
    return Strength.WEAK if re.fullmatch(_WEAK, label) else Strength.NONE


def names_other_section(line: str) -> bool:
    return re.search(_NOT_REFERENCES, line) is not None


def is_others_label(text: str) -> bool:
    return any(text.strip() == f"**{labels.others}**" for labels in LABELS.values())
