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
    diagram: str  # its description, for a reader who cannot see it
    blocked: str
    line: str  # of the draft, where a fault is
    more: str  # folds the rest of a source's evidence
    claim: str  # above evidence that is not the source's own words
    quoted: str  # above the words in a link's `#:~:text=`
    passages: str  # before such links, at an entry of the Word file
    more_sources: str  # of a citation, beyond those that its card shows
    close: str


QUALITIES = ("primary", "secondary", "tertiary")
ALERTS = ("note", "tip", "important", "warning", "caution")
WORDS = {
    "zh": Words(
        report="报告",
        back="返回正文",
        orphan="未找到此引用的来源",
        missing_image="[图片缺失：{}]",
        footnote="注{}",
        tier="第 {} 级",
        qualities=("一手来源", "二手来源", "三手来源"),
        alerts=("说明", "提示", "重要", "警告", "注意"),
        diagram="示意图",
        blocked="本报告尚不能交付，待修正的问题：{}",
        line="第 {} 行",
        more="其余证据（{}）",
        claim="模型笔记，非来源原文",
        quoted="链接所指的原文",
        passages="所引段落：",
        more_sources="另有 {} 个来源",
        close="关闭",
    ),
    "zh-Hant": Words(
        report="報告",
        back="返回正文",
        orphan="找不到此引用的來源",
        missing_image="[圖片缺失：{}]",
        footnote="註{}",
        tier="第 {} 級",
        qualities=("一手來源", "二手來源", "三手來源"),
        alerts=("說明", "提示", "重要", "警告", "注意"),
        diagram="示意圖",
        blocked="本報告尚不能交付，待修正的問題：{}",
        line="第 {} 行",
        more="其餘證據（{}）",
        claim="模型筆記，非來源原文",
        quoted="連結所指的原文",
        passages="所引段落：",
        more_sources="另有 {} 個來源",
        close="關閉",
    ),
    "en": Words(
        report="Report",
        back="Back to the text",
        orphan="No source was found for this citation",
        missing_image="[Missing image: {}]",
        footnote="note\xa0{}",
        tier="Tier {}",
        qualities=("Primary source", "Secondary source", "Tertiary source"),
        alerts=("Note", "Tip", "Important", "Warning", "Caution"),
        diagram="Diagram",
        blocked="This report is not ready to deliver. Faults to fix: {}",
        line="Line {}",
        more="Other evidence ({})",
        claim="A model’s note, not the source’s words",
        quoted="The words that the link points to",
        passages="Cited passages:",
        more_sources="and {} more",
        close="Close",
    ),
    "ja": Words(
        report="レポート",
        back="本文に戻る",
        orphan="この引用の出典が見つかりません",
        missing_image="[画像なし：{}]",
        footnote="注{}",
        tier="ランク {}",
        qualities=("一次資料", "二次資料", "三次資料"),
        alerts=("補足", "ヒント", "重要", "警告", "注意"),
        diagram="図",
        blocked="このレポートはまだ納品できません。修正が必要な箇所：{}",
        line="{} 行目",
        more="その他の根拠（{}）",
        claim="モデルのメモ（出典の原文ではありません）",
        quoted="リンク先の該当箇所",
        passages="引用箇所：",
        more_sources="ほか {} 件",
        close="閉じる",
    ),
    "ko": Words(
        report="보고서",
        back="본문으로 돌아가기",
        orphan="이 인용의 출처를 찾을 수 없습니다",
        missing_image="[이미지 없음: {}]",
        footnote="주{}",
        tier="{}등급",
        qualities=("1차 자료", "2차 자료", "3차 자료"),
        alerts=("참고", "팁", "중요", "경고", "주의"),
        diagram="다이어그램",
        blocked="이 보고서는 아직 전달할 수 없습니다. 수정할 문제: {}",
        line="{}행",
        more="다른 근거 ({})",
        claim="모델의 메모이며 출처의 원문이 아님",
        quoted="링크가 가리키는 문구",
        passages="인용한 부분:",
        more_sources="외 {}건",
        close="닫기",
    ),
    "de": Words(
        report="Bericht",
        back="Zurück zum Text",
        orphan="Zu diesem Beleg wurde keine Quelle gefunden",
        missing_image="[Fehlendes Bild: {}]",
        footnote="Anm.\xa0{}",
        tier="Stufe {}",
        qualities=("Primärquelle", "Sekundärquelle", "Tertiärquelle"),
        alerts=("Hinweis", "Tipp", "Wichtig", "Warnung", "Vorsicht"),
        diagram="Diagramm",
        blocked="Dieser Bericht ist noch nicht lieferbar. Zu behebende Fehler: {}",
        line="Zeile {}",
        more="Weitere Belege ({})",
        claim="Notiz eines Modells, nicht Wortlaut der Quelle",
        quoted="Die verlinkte Textstelle",
        passages="Zitierte Stellen:",
        more_sources="und {} weitere",
        close="Schließen",
    ),
    "fr": Words(
        report="Rapport",
        back="Retour au texte",
        orphan="Aucune source trouvée pour cette citation",
        missing_image="[Image manquante\xa0: {}]",
        footnote="note\xa0{}",
        tier="Niveau {}",
        qualities=("Source primaire", "Source secondaire", "Source tertiaire"),
        alerts=("Remarque", "Conseil", "Important", "Avertissement", "Attention"),
        diagram="Diagramme",
        blocked="Ce rapport n’est pas prêt à être remis. Erreurs à corriger\xa0: {}",
        line="Ligne {}",
        more="Autres extraits ({})",
        claim="Note d’un modèle, et non texte de la source",
        quoted="Le passage visé par le lien",
        passages="Passages cités\xa0:",
        more_sources="et {} de plus",
        close="Fermer",
    ),
    "es": Words(
        report="Informe",
        back="Volver al texto",
        orphan="No se encontró la fuente de esta cita",
        missing_image="[Falta la imagen: {}]",
        footnote="nota\xa0{}",
        tier="Nivel {}",
        qualities=("Fuente primaria", "Fuente secundaria", "Fuente terciaria"),
        alerts=("Nota", "Consejo", "Importante", "Advertencia", "Precaución"),
        diagram="Diagrama",
        blocked="Este informe aún no se puede entregar. Errores por corregir: {}",
        line="Línea {}",
        more="Otras evidencias ({})",
        claim="Nota de un modelo, no palabras de la fuente",
        quoted="El pasaje al que apunta el enlace",
        passages="Pasajes citados:",
        more_sources="y {} más",
        close="Cerrar",
    ),
}
