"""The words that the page adds, in each language."""

from typing import NamedTuple


class Words(NamedTuple):
    report: str  # the title of a report that has none
    back: str  # a link to a place that cites
    orphan: str
    missing_image: str
    footnote: str  # its mark, which must not pass for a citation
    tier: str
    qualities: tuple[str, str, str]  # in the order of QUALITIES
    alerts: tuple[str, str, str, str, str]  # in the order of ALERTS


QUALITIES = ("primary", "secondary", "tertiary")
ALERTS = ("note", "tip", "important", "warning", "caution")
WORDS = {
    "zh": Words(
        "报告",
        "返回正文",
        "未找到此引用的来源",
        "[图片缺失：{}]",
        "注{}",
        "第 {} 级",
        ("一手来源", "二手来源", "三手来源"),
        ("说明", "提示", "重要", "警告", "注意"),
    ),
    "zh-Hant": Words(
        "報告",
        "返回正文",
        "找不到此引用的來源",
        "[圖片缺失：{}]",
        "註{}",
        "第 {} 級",
        ("一手來源", "二手來源", "三手來源"),
        ("說明", "提示", "重要", "警告", "注意"),
    ),
    "en": Words(
        "Report",
        "Back to the text",
        "No source was found for this citation",
        "[Missing image: {}]",
        "note\xa0{}",
        "Tier {}",
        ("Primary source", "Secondary source", "Tertiary source"),
        ("Note", "Tip", "Important", "Warning", "Caution"),
    ),
    "ja": Words(
        "レポート",
        "本文に戻る",
        "この引用の出典が見つかりません",
        "[画像なし：{}]",
        "注{}",
        "ランク {}",
        ("一次資料", "二次資料", "三次資料"),
        ("補足", "ヒント", "重要", "警告", "注意"),
    ),
    "ko": Words(
        "보고서",
        "본문으로 돌아가기",
        "이 인용의 출처를 찾을 수 없습니다",
        "[이미지 없음: {}]",
        "주{}",
        "{}등급",
        ("1차 자료", "2차 자료", "3차 자료"),
        ("참고", "팁", "중요", "경고", "주의"),
    ),
    "de": Words(
        "Bericht",
        "Zurück zum Text",
        "Zu diesem Beleg wurde keine Quelle gefunden",
        "[Fehlendes Bild: {}]",
        "Anm.\xa0{}",
        "Stufe {}",
        ("Primärquelle", "Sekundärquelle", "Tertiärquelle"),
        ("Hinweis", "Tipp", "Wichtig", "Warnung", "Vorsicht"),
    ),
    "fr": Words(
        "Rapport",
        "Retour au texte",
        "Aucune source trouvée pour cette citation",
        "[Image manquante\xa0: {}]",
        "note\xa0{}",
        "Niveau {}",
        ("Source primaire", "Source secondaire", "Source tertiaire"),
        ("Remarque", "Conseil", "Important", "Avertissement", "Attention"),
    ),
    "es": Words(
        "Informe",
        "Volver al texto",
        "No se encontró la fuente de esta cita",
        "[Falta la imagen: {}]",
        "nota\xa0{}",
        "Nivel {}",
        ("Fuente primaria", "Fuente secundaria", "Fuente terciaria"),
        ("Nota", "Consejo", "Importante", "Advertencia", "Precaución"),
    ),
}
