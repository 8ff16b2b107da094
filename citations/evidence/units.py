"""The currencies and units that stand beside a number."""

import re

CURRENCY = r"(?:(?:US|HK|[AC])?[$€£¥￥₹]|USD|RMB|CNY|CNH|EUR|GBP|JPY|HKD|TWD|KRW|INR|AUD|CAD|SGD|CHF|Rs)"

# Units that a writer may convert to.
_MEASURES = """
    美元 欧元 日元 港元 韩元 元 人民币 英镑 英里 英尺 英寸 英亩 公里 公斤 公顷 平方 摄氏 华氏
    千瓦 千克 千米 厘米 吨 亩 米 磅 ° ℃ ℉ kW MW GW TW kWh MWh GWh TWh m km cm mm m2 km2 m² km² kg mi ft lb lbs
    mph kph ha sq oz square feet inches yuan meters metres kilometers kilometres miles acres hectares pounds
    tons tonnes knots
"""
_COUNTING_WORDS = """
    % 万 亿 辆 倍 件 小时 个 人 家 户 台 名 例 项 million billion thousand units people patients employees
"""
# These only begin like a unit.
_OTHER_WORDS = """
    元旦 元月 元年 元宇 个人 人均 人口 人民 人工 人才 人力 家庭 家电 家居 户均 户籍 户外
    台湾 台北 台积 台风 名单 名义 名录 例行 项目
"""

_KINDS = {
    **dict.fromkeys(_MEASURES.split(), "measure"),
    **dict.fromkeys(_COUNTING_WORDS.split(), "count"),
    **dict.fromkeys(_OTHER_WORDS.split(), "other"),
}
_CURRENCY_BEFORE = re.compile(rf"{CURRENCY}\s?\Z")
_NEXT_WORD = re.compile(r"[-+\s*_多余]{0,4}+(?:(?P<latin>[A-Za-z]+[2²]?)|(?P<other>\S{1,3}))")


def follows_currency(text: str, start: int) -> bool:
    return bool(_CURRENCY_BEFORE.search(text, max(0, start - 4), start))


def has_unit(text: str, end: int) -> bool:
    """Tell whether a unit follows the number that ends here. It makes an amount of what could be a year or a label."""
    return _kind_after(text, end) != "other"


def has_measure(text: str, end: int) -> bool:
    return _kind_after(text, end) == "measure"


def counted_thing(text: str, end: int) -> str:
    """Return the start of the word after the number that ends here, or nothing if the number stands bare."""
    word = _NEXT_WORD.match(text, end)
    if not word:
        return ""
    start = word["latin"][:4].lower() if word["latin"] else word["other"][0]
    return start if start[0].isalpha() else ""


def _kind_after(text: str, end: int) -> str:
    word = _NEXT_WORD.match(text, end)
    if not word:
        return "other"
    # Chinese has no space after a word, so the longest that is known counts.
    readings = [word["latin"]] if word["latin"] else [word["other"][:length] for length in (3, 2, 1)]
    return next((_KINDS[reading] for reading in readings if reading in _KINDS), "other")
