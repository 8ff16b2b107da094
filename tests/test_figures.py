"""Which figures `check` judges, and what supports them."""

import pytest
from check_helpers import found, pool_of, record

import citations
from citations import load_sources


def check(text, *records, cited=("src_001",)):
    markers = "".join(f"[^{key}]" for key in cited)
    return found("unsupported_figure", f"So {text} {markers}", load_sources(records))


def flagged(text, evidence="Nothing was counted."):
    return [fault.message.partition(" is not in")[0] for fault in check(text, record(1, abstract=evidence))]


@pytest.mark.parametrize(
    "text, evidence",
    [
        ("8,412 crossings", "8412次"),
        ("8412 crossings", "8,412"),
        ("８，４１２次，占１７．３％", "8412, or 17.3%"),
        ("18412", "18 412 trips"),
        ("18 412 trips", "18,412"),
        ("18\u202f412", "18412"),
        ("1,234,567", "12,34,567"),
        ("1,234,567", "1.234.567"),
        ("17.3%", "um 17,3 Prozent"),
        ("17.3%", "17·3%"),
        ("250", "100,250 or 100，250"),
        ("17.3%", "17.34 percent"),
        ("2.68", "2.675"),
        ("2.67", "2.675"),
        ("17.0%", "17%"),
        ("17.3%", "a share of 0.173"),
        ("0.25个百分点", "25 basis points"),
        ("0.04", "p = .04"),
        ("8,400", "8,412"),
        ("about 8,000", "8,412"),
        ("约8000次", "8412"),
        ("86.5万", "865,200"),
        ("86.5萬", "865 thousand"),
        ("3.2亿", "320 million"),
        ("$4.1 trillion", "4.12万亿美元"),
        ("$4.1bn", "41亿"),
        ("USD4.1B", "4,100 million"),
        ("4.1 billion", "4.1 thousand million"),
        ("a 4.1-million fleet", "410万"),
        ("320k", "32万"),
        ("320m", "320 metres"),
        ("£320m", "3.2亿"),
        ("4.5千万", "45M"),
        ("450百万", "4.5亿"),
        ("3000多万", "30 million"),
        ("1亿2000万", "120 million"),
        ("1.2万亿", "1万2000亿"),
        ("35,200", "3万5200"),
        ("3万5200.", "3万5200"),
        ("3.52万", "3万5200"),
        ("2500万", "两千五百万"),
        ("200万", "two million"),
        ("1.4–1.9 billion", "14亿至19亿"),
        ("between $1.4 and $1.9 billion", "1,400 million; 1,900 million"),
        ("1400万", "14 to 19 million"),
        ("120—150万", "1.2 million, 1.5 million"),
        ("**4.1** billion", "41亿"),
        ("<b>4.1</b>&nbsp;billion", "41亿"),
        ("86.5", "86.5万"),
        ("86.5万", "单位：万。86.5"),
        ("3.2 million", "3.2e6"),
        ("3.2×10^6", "320万"),
        ("2,021 boats", "2021 boats"),
        ("500千瓦", "500 kW"),
        ("25 boats", "Twenty-five boats"),
        ("12艘", "十二艘"),
        ("30%", "约三成"),
        ("35%", "百分之三十五"),
        ("the 15th stop", "its fifteenth stop"),
        ("16%", "Share (%): 16; 9"),
        ("$5m", "5 million dollars"),
        ("more than 210 crossings", "217次"),
        ("over 100 crossings", "900 crossings"),
        ("under 50%", "12%"),
        ("不低于30%", "41%"),
        ("不超过50艘", "42艘"),
        ("200多家", "238家"),
        ("30%以上", "41%"),
        ("50 miles (about 80 km)", "50 miles"),
        ("100亿元（约合14亿美元）", "100亿元"),
        ("£40 ($52)", "£40"),
    ],
)
def test_a_figure_is_supported_in_any_notation(text, evidence):
    assert flagged(text, evidence) == []
    assert flagged(text)


@pytest.mark.parametrize(
    "figure, evidence",
    [
        ("83%", "23%"),
        ("5%", "6%"),
        ("4亿", "3亿"),
        ("16%", "16 boats"),
        ("10", "十分重要"),
        ("1,000", "37万千瓦"),
        ("17.3%", "17.36%"),
        ("17.34%", "17.3%"),
        ("17.3%", "117.3%"),
        ("17.3%", "17.3 million"),
        ("412", "8,412"),
        ("9,412", "8,412"),
        ("8,000", "8,412"),
        ("4.1 billion", "4.1 million"),
        ("4.1亿", "4.1 billion"),
        ("1亿2000万", "2000万"),
        ("2,000", "in 2021"),
        ("2000万", "2021年"),
        ("8412", "https://ferries.example/8412"),
        ("123,456,789,012", "123,456,789,013"),
    ],
)
def test_another_number_is_no_support(figure, evidence):
    assert flagged(f"It was {figure}.", evidence) == [figure]


@pytest.mark.parametrize(
    "text",
    [
        "9 boats on 2 routes",
        "In 2021, 1998–2004, the 1890s, since 1850, 1842年, FY2024, 2024 M&A, in 2015 dollars",
        "2024十大航线，2023人均，2024项目",
        "2021-03-15, 2021/3/15, 15.03.2021, 2021.03, 20210315, 12:30:45.5",
        "`8412` and ``a ` 17.3`` and <code>8412</code> <!-- 17.3 -->",
        'https://ferries.example/8412?q=17.3 and [it](/8412 "17.3") and [it][8412] and doi:10.5555/8412',
        '<td width="320"> &#8412; [^gone_123] [123]',
        r"NCT12345678, H100, GPT-4.5, Llama-3.1-405B, v2.10, 1.2.3, src\_042, PM2.5, 600519.SH",
        "Section 3.2, Table 4.1, Figure 2.3, pp. 120–135, ISO 9001, the S&P 500, the 19th century",
        "第3.2节，见表4.1，世界500强，沪深300，〔2021〕128号",
    ],
)
def test_other_digits_are_not_figures(text):
    assert flagged(f"{text} and 777") == ["777"]


@pytest.mark.parametrize(
    "text, figures",
    [
        ("2000元，$1999，2010万，1650 boats", ["2000", "1999", "2010万", "1650"]),
        ("100k-200k", ["100k", "200k"]),
        ("CPI0.2%，代表350人，320MW", ["0.2%", "350", "320"]),
        ("[up 17.3%](https://ferries.example/1)", ["17.3%"]),
        ("分别为120，340和5.5", ["120", "340", "5.5"]),
    ],
)
def test_figures_that_look_like_something_else(text, figures):
    assert flagged(text) == figures


@pytest.mark.parametrize(
    "text, evidence, figures",
    [
        ("over 210 crossings", "190 crossings in 2021", ["210"]),
        ("over 100 countries", "at 500 Harbour Road", ["100"]),
        ("不足30%", "41%", ["30%"]),
        ("120 boats (45%)", "120 boats", ["45%"]),
        ("120 boats (34 new ones)", "120 boats", ["34"]),
    ],
)
def test_a_bound_or_a_bracket_excuses_no_more_than_it_says(text, evidence, figures):
    assert flagged(text, evidence) == figures


@pytest.mark.parametrize(
    "text, evidence, figures",
    [
        ("in 2019", "in 2021", ["2019"]),
        ("in 2019", "no year, but 40 boats", []),
        ("from 1861 to 1874", "It ran between 1861 and 1875.", ["1874"]),
        ("in 2020", "the 2019–20 season", []),
        ("2021年3月15日", "on March 15, 2021", []),
        ("15 March 2021", "2021-03-15", []),
        ("March 2021", "15.03.2021", []),
        ("April 3, 2021", "03/04/2021", []),
        ("16 March 2021", "2021年3月15日", ["16 March 2021"]),
        ("April 2021", "March 2021", ["April 2021"]),
        ("15 March 2021", "In 2021 it opened, on Mar. 15.", []),
        ("15 March 2021", "in 2021", []),
        ("15 March 2021", "in 2020", ["15 March 2021"]),
        ("15 March 2021", "in March 2021", []),
        ("on 15 March", "in 2020", []),
        ("15 boats", "on March 15", ["15"]),
        ("a study of 1987", "in 2021", []),  # the year of the record itself
    ],
)
def test_a_date_is_judged_as_exactly_as_the_evidence_gives_dates(text, evidence, figures):
    assert flagged(text, evidence) == figures


def test_figures_that_rest_on_a_claim_are_counted():
    pool = pool_of([("a", "So 40 boats made 310 trips, 7.75 each.", "40 boats made 310 trips.")], a=[])
    result = citations.check("In 2021, 40 boats made 310 trips, or 7.75 each, with 12 crews.[^a]", pool)
    assert (result.figures_judged, result.figures_on_claims) == (4, 1)


def test_another_source_is_suggested_only_if_its_words_match_too():
    records = [record(1, abstract="None."), record(2, abstract="555 eggs"), record(3, key_data={"share": [17.3]})]
    share, boats = check("`9`，a share of １7.3% of 555 boats", *records)
    assert (share.line, share.column, share.context) == (1, 19, "So `9`，a share of １7.3%")
    assert (share.key, share.suggestion, boats.suggestion) == ("src_001", "src_003", None)


def test_any_source_of_the_run_or_its_alias_supports():
    records = [record(1, abstract="111"), record(2, abstract="222"), record(3, url=record(2)["url"], abstract="333")]
    (fault,) = check("111, 222, 333 and 444", *records, cited=["src_001", "src_002"])
    assert fault.message.startswith("444 is not in the evidence of src_001, src_002;")


def test_a_source_without_text_is_not_judged():
    records = [record(1), record(2, abstract="222")]
    assert check("444", *records) == check("444", *records, cited=["src_001", "src_002"]) == []


@pytest.mark.parametrize("piece", ["9", "1,", "1.", "1万", "`", "](", "<a ", "<!--", "[^", "a-", "1 ", "1e99 ", "A"])
def test_long_repeats_are_read(piece):
    text = f"777; {piece * 20_000}"
    assert flagged(text, text.replace("777", ""))[0] == "777"
