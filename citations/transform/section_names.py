"""What writers call a references section, as `bare_label` reads it, and what they call the sections after it."""

import re

from citations.transform.labels import LABELS

STRONG = {"bibliography", "workscited", *(labels.references.casefold() for labels in LABELS.values())}
# These count only above entries that all have links.
WEAK = {"参考资料", "资料来源", "參考資料", "資料來源", "sources", "citations"}
# And these only above a numbered list that the text cites. Each holds one of the stems, which are quicker to look for.
STEMS = {
    "参考",
    "參考",
    "引用",
    "来源",
    "來源",
    "脚注",
    "尾注",
    "reference",
    "source",
    "footnotes",
    "endnotes",
    "citations",
}
OTHER_NAME = (
    r"(?:(?:附[录錄]|appendix)\w{0,2}[:：.-]?)?(?:主要|key|selected)?"
    r"(?:(?:[参參]考|引用)(?:文[献獻]|[资資]料|[来來]源|[链鏈]接)|[资資]料[来來]源|脚注|尾注"
    r"|references?|sources|citations|footnotes|endnotes)"
    r"(?:列表|清[单單]|list|cited|[与和及]\w{0,2}(?:[来來]源|[链鏈]接|[资資]料)|(?:and|&|/)(?:sources|references|citations|notes))?"
    r"(?:[(（/]\w+[)）]?)?"
)
NOT_REFERENCES = (
    r"(?i)附[录錄]|免[责責]|致[谢謝]|研究方法|局限|修[订訂]|下一步"
    r"|appendix|disclaimer|acknowledg|about the|methodology|limitations|changelog|revision|next steps"
)


def is_strong_label(label: str) -> bool:
    """One of the labels, or two of them, as in 参考文献 (References)."""
    parts = re.findall(r"[a-zé]+|[^\Wa-zé]+", label)
    return label in STRONG or (len(parts) == 2 and STRONG.issuperset(parts))
