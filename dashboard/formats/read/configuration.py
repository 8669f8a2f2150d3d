"""Hadoop's configuration XML: capacity-scheduler.xml, the site files, /conf and /scheduler-conf."""

from pathlib import PurePath

from dashboard.formats import hadoop_xml
from dashboard.formats.draft import Draft
from dashboard.formats.hadoop_xml import Document
from dashboard.formats.keys import PREFIX, ROOT_QUEUES, is_scheduling, is_secret, mentions_secret
from dashboard.formats.settings import Setting
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError
from dashboard.scenario.wording import counted, quoted


def recognises(source: Source) -> bool:
    return source.syntax == "xml" and "configuration" in source.keys


def read(source: Source, draft: Draft) -> None:
    document = hadoop_xml.parse("\ufeff" * source.has_mark + source.text)
    for line, file in document.includes:
        draft.leave_out(f"line {line}: the XInclude of {quoted(file)} is not followed. Give that file as well.")
    if not document.properties and not document.includes:
        raise InputError("this is a Hadoop configuration with no <property> in it.")
    keys = {each.key for each in document.properties}
    keep = _is_scheduler_file(source.name, keys) and (ROOT_QUEUES in keys or draft.xml is None)
    draft.configure("Hadoop configuration", settings_of(document), text_is_kept=keep)
    if keep:
        draft.xml = without_secrets(document, draft)


def settings_of(document: Document) -> list[Setting]:
    return [Setting(each.key, each.value, each.line, each.final) for each in document.properties if each.key]


def without_secrets(document: Document, draft: Draft) -> str:
    """The file's text, less any property or comment that looks as if it held a secret."""
    content = document.content
    spans = [(each.start, each.end) for each in document.properties if is_secret(each.key, each.value or "")]
    spans += [(start, end) for start, end in document.remarks if mentions_secret(content[start:end].decode())]
    if spans:
        draft.leave_out(
            f"{counted(len(spans), 'property or comment', 'properties or comments')} that may hold a "
            "secret. The exported file lacks the same, so put it back before you deploy."
        )
    return document.spliced([(document.with_its_lines(*span), "") for span in spans])


def _is_scheduler_file(name: str, keys: set[str]) -> bool:
    """Only this file's text is kept. A site file may hold anything, even where it also defines the queues."""
    own = sum(key.startswith(PREFIX) for key in keys)
    foreign = sum(not is_scheduling(key) for key in keys)
    stem = PurePath(name).stem.lower()
    return own > 0 and not stem.endswith("-site") and (own > foreign or "capacity-scheduler" in stem)
