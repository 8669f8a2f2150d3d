import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from dashboard.scenario.base import InputError
from dashboard.scenario.model import Event, Scenario
from dashboard.scenario.yarn import App, Request, Yarn
from dashboard.store import library as library_module
from dashboard.store.account import Account, AlreadySavedError, Receipt
from dashboard.store.cache import Cache
from dashboard.store.library import Library, MissingError
from dashboard.store.notes import Notes
from dashboard.store.shares import Shares
from dashboard.store.snapshot import read_snapshot, snapshot_of

START = snapshot_of(Scenario(name="Start"))


@pytest.fixture(autouse=True)
def _read_from_the_database(monkeypatch):
    monkeypatch.setattr(library_module, "_snapshots", Cache(0))


@pytest.fixture
def ann(store):
    return Account(store.database, "ann")


@pytest.fixture
def bob(store):
    return Account(store.database, "bob")


def started(account, origin=None):
    library = Library(account)
    return library, library.read(library.create(START, "Created", origin))


def count_up(snapshot):
    return snapshot_of(replace(snapshot.scenario, seed=snapshot.scenario.seed + 1))


def seed(document):
    return document.snapshot.scenario.seed


def test_undo_and_redo_walk_the_history_and_an_edit_drops_what_was_undone(ann):
    library, document = started(ann)
    for label in "abc":
        document = library.change(document, count_up, label)
    document = library.move(document, lambda head: head - 2)
    assert (seed(document), document.previous) == (1, 4)
    document = library.move(document, lambda head: head + 1)
    assert seed(document) == 2
    assert library.move(document, lambda head: head + 9) == document
    library.change(document, count_up, "d")
    assert [each.label for each in library.read(document.id).history.values()] == ["Created", "a", "b", "d"]


def test_an_edit_that_changes_nothing_is_no_step(ann):
    library, document = started(ann)
    assert list(library.change(document, lambda snapshot: snapshot, "Nothing").history) == [1]


def test_an_edit_that_changes_nothing_in_a_stale_tab_still_reaches_the_head(ann):
    library, stale = started(ann)
    library.change(stale, count_up, "Elsewhere")
    document = library.change(stale, lambda snapshot: snapshot_of(replace(snapshot.scenario, seed=0)), "Zero")
    assert (seed(document), document.head) == (0, 3)


def test_writers_at_once_lose_no_edit(ann):
    library, stale = started(ann)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Library(Account(ann.database, "ann")).change(stale, count_up, "Up"), range(24)))
    assert seed(library.read(stale.id)) == 24


@pytest.mark.parametrize(
    ("limit", "value", "kept"), [("MAX_REVISIONS", 4, [6, 7, 8, 9]), ("MAX_HISTORY_BYTES", 1, [8, 9])]
)
def test_history_is_bounded(ann, monkeypatch, limit, value, kept):
    monkeypatch.setattr(library_module, limit, value)
    library, document = started(ann)
    for _ in range(8):
        document = library.change(document, count_up, "Up")
    assert list(library.read(document.id).history) == kept


def test_an_invalid_scenario_is_never_stored(ann):
    library, document = started(ann)
    never = Event(at=float("nan"), kind="kill", target="app")
    with pytest.raises(InputError):
        library.change(document, lambda snapshot: snapshot_of(replace(snapshot.scenario, events=(never,))), "Bad")
    assert library.read(document.id) == document


def test_a_receipt_is_honoured_once(ann):
    library, document = started(ann)
    ann.receipt = Receipt("tab", 7)
    document = library.change(document, count_up, "Up")
    ann.receipt = Receipt("tab", 7)
    with pytest.raises(AlreadySavedError):
        library.change(document, count_up, "Up")
    ann.receipt = Receipt("other tab", 7)
    assert seed(library.change(library.read(document.id), count_up, "Up")) == 2


def test_an_untouched_copy_is_reused_and_unlisted_until_it_is_edited(ann):
    library, document = started(ann, "example")
    assert started(ann, "example")[1].id == document.id
    assert library.listing() == []
    library.change(document, count_up, "Up")
    assert [each.id for each in library.listing()] == [document.id]
    assert seed(started(ann, "example")[1]) == 0


def test_only_untouched_copies_are_ever_forgotten(ann, bob, monkeypatch):
    library, copy = started(ann, "example")
    _, work = started(ann)
    _, annotated = started(ann, "link")
    Notes(ann, annotated.id).put("steps", [1])
    monkeypatch.setattr(library_module, "FORGET_AFTER", -1)
    started(bob)
    with pytest.raises(MissingError):
        library.read(copy.id)
    assert {each.id for each in library.listing()} == {work.id, annotated.id}


def test_the_number_of_scenarios_is_bounded_without_losing_any(ann, monkeypatch):
    monkeypatch.setattr(library_module, "MAX_SCENARIOS", 2)
    library, _ = started(ann)
    started(ann)
    with pytest.raises(InputError, match="Delete some"):
        started(ann)
    assert len(library.listing()) == 2


def test_knowing_an_id_gives_another_visitor_nothing(ann, bob):
    library, document = started(ann)
    Notes(ann, document.id).put("secret", "mine", shared=True)
    token = Shares(ann).create(document, "/", {})
    theirs = Library(bob)
    assert (theirs.listing(), theirs.latest(), Shares(bob).listing()) == ([], None, [])
    assert Notes(bob, document.id).get("secret") is None
    with pytest.raises(MissingError):
        theirs.read(document.id)
    with pytest.raises(MissingError):
        theirs.change(document, count_up, "Up")
    theirs.delete(document.id)
    Shares(bob).revoke(token)
    assert library.read(document.id) == document
    assert len(Shares(ann).listing()) == 1


def test_changes_made_to_one_note_at_once_are_all_kept(ann):
    _, document = started(ann)

    def add(number):
        with Notes(Account(ann.database, "ann"), document.id).changing("steps", list[int]) as steps:
            time.sleep(0.002)
            steps.append(number)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(24)))
    assert sorted(Notes(ann, document.id).get("steps")) == list(range(24))


def test_a_refused_change_leaves_no_note(ann):
    notes = Notes(ann, started(ann)[1].id)
    with pytest.raises(InputError), notes.changing("steps", list[int]):
        raise InputError("No.")
    assert notes.get("steps") is None


def with_apps(*apps):
    return Scenario(yarn=Yarn(apps=apps))


def test_an_edit_shares_the_apps_that_it_left_alone_and_equals_what_is_read_back():
    before = snapshot_of(with_apps(App(name="a"), App(name="b"), App(name="c")))
    a, b, c = before.scenario.yarn.apps
    after = snapshot_of(with_apps(c, replace(b, requests=[Request(resources={"vcores": 1})]), a), before)
    assert after == read_snapshot(after.body)
    assert after.scenario.yarn.apps[0] is c


@pytest.mark.parametrize(
    ("change", "words"),
    [({"name": "a"}, "2 apps are named"), ({"submit": -1}, "submit"), ({"priority": 2**70}, "priority|cannot store")],
)
def test_an_edited_app_is_checked_with_the_rest(change, words):
    before = snapshot_of(with_apps(App(name="a"), App(name="b")))
    a, b = before.scenario.yarn.apps
    with pytest.raises(InputError, match=words):
        snapshot_of(with_apps(a, replace(b, **change)), before)


def test_delete_takes_the_history_and_the_notes(ann):
    library, document = started(ann)
    Notes(ann, document.id).put("baseline", {"seed": 1})
    library.delete(document.id)
    with ann.database.reading() as connection:
        counts = [
            connection.exec_driver_sql(f"SELECT count(*) FROM {name}").scalar() for name in ("revisions", "notes")
        ]
    assert counts == [0, 0]


def test_awkward_text_is_kept(ann):
    name = "Robert'); DROP TABLE scenarios; -- \0 ✓"
    library = Library(ann)
    identity = library.create(snapshot_of(Scenario(name=name)), name)
    assert library.read(identity).snapshot.scenario.name == name
    with pytest.raises(MissingError):
        library.read(name)


def test_a_link_is_a_fixed_snapshot_and_each_visitor_gets_a_copy(ann, bob):
    library, document = started(ann)
    Notes(ann, document.id).put("steps", ["one"], shared=True)
    Notes(ann, document.id).put("job", "private")
    token = Shares(ann).create(document, "/queues", {"t": "60"})
    library.change(document, count_up, "After sharing")
    Notes(ann, document.id).put("steps", ["two"], shared=True)

    copy, path, view = Shares(bob).open(token)
    assert (path, view, seed(Library(bob).read(copy))) == ("/queues", {"t": "60"}, 0)
    assert (Notes(bob, copy).get("steps"), Notes(bob, copy).get("job")) == (["one"], None)
    Library(bob).change(Library(bob).read(copy), count_up, "Mine")
    assert seed(Library(bob).read(Shares(bob).open(token).scenario)) == 0

    Shares(ann).revoke(token)
    with pytest.raises(InputError, match="revoked"):
        Shares(bob).open(token)
    assert seed(Library(bob).read(copy)) == 1


def test_notes_are_typed_replaced_deleted_and_bounded(ann, monkeypatch):
    notes = Notes(ann, "subject")
    notes.put("baseline", Scenario(seed=1))
    notes.put("baseline", Scenario(seed=2))
    assert notes.get("baseline", Scenario) == Scenario(seed=2)
    monkeypatch.setattr("dashboard.store.notes.MAX_NOTES", 1)
    with pytest.raises(InputError, match="no room"):
        notes.put("another", 1)
    notes.delete("baseline")
    assert notes.get("baseline") is None
