"""Which rows of a tree are in view."""

from dashboard.components.tree.outline import TOP, Outline
from dashboard.edits.keys import QueueTree
from tests.benchmarks.editors import wide_tree


def shown(queues, chosen="", folds="", search=""):
    return [row.path for row in outline(queues).rows(chosen, folds, search)]


def outline(queues):
    return Outline({TOP: ["root"], **QueueTree(wide_tree(queues).yarn.properties).children})


def test_a_small_tree_starts_open_and_a_large_one_folded():
    assert (len(shown(9)), len(shown(100))) == (1 + 3 + 9, 1 + 10)
    assert (len(shown(9, folds="-")), len(shown(100, folds="+|-root.team0"))) == (1 + 3, 1 + 10 + 90)


def test_the_chosen_branch_opens_and_stays_open():
    chosen = "root.team3.queue4"
    assert chosen in shown(100, chosen)
    assert shown(100, "root.team5", outline(100).held_open(chosen, "")) == shown(100, chosen)
    assert outline(9).held_open("root.team1.queue1", "") == ""


def test_a_search_shows_matches_with_their_ancestors():
    assert shown(100, search=" TEAM3.queue4") == ["root", "root.team3", "root.team3.queue4"]
