"""Patterns for the currencies and units that stand beside a number."""

CURRENCY = r"(?:(?:US|HK|[AC])?[$€£¥￥₹]|USD|RMB|CNY|CNH|EUR|GBP|JPY|HKD|TWD|KRW|INR|AUD|CAD|SGD|CHF|Rs)"

# Units that a writer may convert to.
MEASURE = (
    r"(?:(?:[美欧日港韩]元|人民币|英[镑里尺寸亩]|公[里斤顷]|平方|摄氏|华氏|千[瓦克米]|厘米|元(?![旦月年宇])|[吨亩米磅°℃℉])"
    r"|(?:[kMGT]Wh?|[kcm]?m[2²]?|kg|mi|ft|lbs?|mph|kph|ha|sq|oz|square|feet|inches|yuan|(?:kilo)?met(?:er|re)s"
    r"|(?:mile|acre|hectare|pound|ton|tonne|knot)s)\b)"
)

# Words that only begin like a counting word, as 人均 does, are left out.
_COUNTED = (
    r"(?:[%万亿辆倍件]|小时|个(?!人)|人(?![均口民工才力])|家(?![庭电居])|户(?![均籍外])|台(?![湾北积风])|名(?![单义录])"
    r"|例(?!行)|项(?!目)|(?:[mb]illion|thousand|units|people|patients|employees)\b)"
)

# A unit makes an amount of what could be a year or a label.
UNIT_FOLLOWS = rf"[\s*_]{{0,3}}[多余]?(?:{MEASURE}|{_COUNTED})"
