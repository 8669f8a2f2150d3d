"""The report: one HTML file that needs nothing else, and prints well."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from html import escape
from importlib.metadata import version
from importlib.resources import files

import msgspec

from dashboard.charts.studies import Chart, Exhibit
from dashboard.planning.briefs import Brief, Cell, Table, changes_table

MOST_ROWS = 400
# Whatever is in it, the file can reach nothing outside itself.
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"


def report(exhibits: Sequence[Exhibit]) -> str:
    """Each exhibit starts a page, with its question, answer and charts."""
    name, own = exhibits[0].brief.basis.scenario, files(__name__)
    figures = [
        {**chart.figure, "height": _height(chart, at)} for each in exhibits for at, chart in enumerate(each.charts)
    ]
    data = msgspec.json.encode(figures).decode().replace("<", "\\u003c")
    plotly = (files("plotly") / "package_data/plotly.min.js").read_text("utf-8")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(name)}: {escape(exhibits[0].brief.question)}</title>
<style>{(own / "report.css").read_text("utf-8")}</style>
</head>
<body>
<main>
{"".join(f"<article>{''.join(_article(each))}</article>" for each in exhibits)}
<footer>Simulated with Queuescope {version("queuescope")}.</footer>
</main>
<script type="application/json" id="figures">{data}</script>
<script>{plotly}</script>
<script>{(own / "report.js").read_text("utf-8")}</script>
</body>
</html>
"""


def _height(chart: Chart, position: int) -> int:
    """Low enough for two charts to share the first page."""
    return round(0.8 * chart.height) + 16 if chart.height else 270 if position else 340


def _tag(name: str, words: str, cls: str = "") -> str:
    opening = f'{name} class="{cls}"' if cls else name
    return f"<{opening}>{escape(words)}</{name}>" if words else ""


def _article(exhibit: Exhibit) -> Iterator[str]:
    brief, today = exhibit.brief, date.today()
    yield f"<header>{_tag('b', brief.basis.scenario)}{_tag('span', f'{today.day} {today:%B %Y}')}</header>"
    yield _tag("p", brief.question, "question") + _tag("h1", brief.answer) + _tag("p", brief.detail, "detail")
    stats = (
        _tag("dt", each.label) + f"<dd>{escape(each.value)}{_tag('small', each.note, each.tone)}</dd>"
        for each in brief.stats
    )
    yield f"<dl>{''.join(f'<div>{stat}</div>' for stat in stats)}</dl>"
    yield from map(_chart, exhibit.charts[:1])
    yield _table(changes_table(brief))
    yield from map(_chart, exhibit.charts[1:])
    yield from map(_table, brief.tables)
    assumptions = "".join(_tag("li", line) for line in brief.basis.assumptions)
    yield f"<section><h2>Assumptions</h2><ul>{assumptions}</ul></section>"
    yield _patch(brief)


def _chart(chart: Chart) -> str:
    image = f'<img class="chart" alt="{escape(chart.title)}"><noscript>Allow scripts to see this chart.</noscript>'
    return f"<figure>{_tag('h2', chart.title)}{image}</figure>"


def _table(table: Table) -> str:
    def row(tag: str, cells: Sequence[str | Cell]) -> str:
        parts = []
        for at, (words, note, tone) in enumerate(Cell(each) if isinstance(each, str) else each for each in cells):
            note = re.sub(r" (?!±)", "\N{NO-BREAK SPACE}", note) if "±" in note else note
            content = escape(words) + _tag("small", note, tone) if note else _tag("span", words, tone)
            parts.append(f'<{tag} class="{"name" if at < table.left else "num"}">{content}</{tag}>')
        return f"<tr>{''.join(parts)}</tr>"

    if not table.rows:
        return ""
    more = f" {len(table.rows) - MOST_ROWS:,} more rows are left out." if len(table.rows) > MOST_ROWS else ""
    body = "".join(row("td", cells) for cells in table.rows[:MOST_ROWS])
    return (
        f'<section class="{"long" if len(table.rows) > 16 else "short"}">{_tag("h2", table.title)}'
        f'<div class="wide"><table><thead>{row("th", table.headers)}</thead><tbody>{body}</tbody></table></div>'
        f"{_tag('p', table.caption + more, 'caption')}</section>"
    )


def _patch(brief: Brief) -> str:
    kinds = {"+": "added", "-": "removed"}
    lines = "".join(_tag("span", line or " ", kinds.get(line[:1], "same")) for line in brief.patch.splitlines())
    return f'<section class="long"><h2>The diff to deploy</h2><pre>{lines}</pre></section>' if lines else ""
