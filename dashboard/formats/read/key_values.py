"""key=value text, as Ambari's editor, a .properties file and Dataproc's --properties have it."""

import re
from collections.abc import Iterator

from dashboard.formats.draft import Draft
from dashboard.formats.keys import is_acl
from dashboard.formats.read import dataproc
from dashboard.formats.settings import Setting
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError

_COMMENT = ("#", "!", "//")
_PAIR = re.compile(r"\s*(?:([\w-]+):)?([^\s=:]+)(\s*)=(.*)")
_YARN_PAIR = re.compile(r"""(?:--properties[= ])?['"]?(?:\^.\^)?(?:[\w-]+:)?yarn\.[^\s=:]+[ \t]*=""")
_FLAG = re.compile(r"""\s*(?:--properties[= ])?['"]?(?:\^(.)\^)?((?:[\w-]+):[\w.-]+=.*?)['"]?\s*""")


def recognises(source: Source) -> bool:
    lines = [line.strip() for line in source.head.splitlines()]
    first = next((line for line in lines if line and not line.startswith(_COMMENT)), "")
    return bool(_FLAG.fullmatch(first[:2_000]) or (_PAIR.match(first) and any(map(_YARN_PAIR.match, lines))))


def read(source: Source, draft: Draft) -> None:
    draft.configure("key=value text", settings_in(source.text))
    if re.search(r"(?:capacity-scheduler|yarn):yarn\.", source.head):
        draft.lay_over_stock("Dataproc")


def settings_in(text: str) -> Iterator[Setting]:
    for number, line in _logical_lines(text):
        flag = _FLAG.fullmatch(line) if len(line) < 100_000 else None
        separator = re.escape(flag[1]) if flag and flag[1] else r",(?=[\w-]+:[\w.-]+=)"
        for item in re.split(separator, flag[2]) if flag else [line]:
            pair = _PAIR.match(item)
            if not pair:
                # The line is not quoted back: it may be part of a secret.
                raise InputError(f"line {number}: this is not key=value. Add the =, or start the line with #.")
            file, key, gap, value = pair.groups()
            if file is None or file in dataproc.FILES:
                # In an ACL a space parts users from groups, so only the one that mirrors "key =" is layout.
                value = value.removeprefix(" " if gap else "") if is_acl(key) else value.strip()
                value = in_quotes[2] if (in_quotes := re.fullmatch(r"""\s*(["'])([^"']*)\1\s*""", value)) else value
                yield Setting(key, re.sub(r"\\([ :=])", r"\1", value) or None, number)


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    begun: list[str] = []
    for number, line in enumerate((text + "\n").split("\n"), start=1):
        if not begun and (not line.strip() or line.lstrip().startswith(_COMMENT)):
            continue
        begun.append((line.lstrip() if begun else line).removesuffix("\\"))
        if not line.endswith("\\"):
            yield number - len(begun) + 1, "".join(begun)
            begun = []
