// The tree's keyboard, folding and dragging. Its rows come from dashboard/components/tree.
(() => {
  const q = window.queuescope;
  const MOST_FOLD_TEXT = 1500;
  const DIALOG_KEYS = { "+": "add", Insert: "add", F2: "rename", m: "move", d: "duplicate", Delete: "delete" };
  const rowOf = (event) => event.target.closest?.(".tree-row");
  let dragged = null;
  let folding = Promise.resolve();
  let revealed = null;
  let inDialog = false;

  // One at a time, since each builds on the view that the last one left.
  q.commands.fold = (path, open) =>
    (folding = folding.then(() => {
      const tokens = (q.state.view.folds ?? "").split("|").filter((token) => token && token.slice(1) !== path);
      tokens.push((open ? "+" : "-") + path);
      while (tokens.length > 2 && tokens.join("|").length > MOST_FOLD_TEXT) tokens.splice(1, 1);
      return q.view({ folds: tokens.join("|") });
    }));

  function parentOf(row) {
    let above = row;
    while (above && Number(above.ariaLevel) >= Number(row.ariaLevel)) above = above.previousElementSibling;
    return above;
  }

  function rowKey(row, key) {
    const { path } = row.dataset;
    const moves = {
      ArrowDown: () => row.nextElementSibling?.focus(),
      ArrowUp: () => row.previousElementSibling?.focus(),
      Home: () => row.parentNode.firstElementChild.focus(),
      End: () => row.parentNode.lastElementChild.focus(),
      ArrowRight: () => (row.ariaExpanded === "false" ? q.commands.fold(path, true) : row.ariaExpanded && moves.ArrowDown()),
      ArrowLeft: () => (row.ariaExpanded === "true" ? q.commands.fold(path, false) : parentOf(row)?.focus()),
      Enter: () => row.click(),
      " ": () => row.click(),
    };
    if (DIALOG_KEYS[key] && row.closest(".tree.full")) return () => q.view({ queue: path, dialog: `tree-${DIALOG_KEYS[key]}` });
    return moves[key];
  }

  // Up and down run through the values, as in a spreadsheet.
  function inputKey(row, key) {
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[key]?.querySelector("input");
    return next && (() => next.focus());
  }

  document.addEventListener("keydown", (event) => {
    const row = rowOf(event);
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const respond = (event.target.tagName === "INPUT" ? inputKey : rowKey)(row, event.key);
    if (!respond) return;
    event.preventDefault();
    respond();
  });

  // One row, with its value, is the tree's stop for the Tab key.
  document.addEventListener("focusin", (event) => {
    const row = rowOf(event);
    if (!row) return;
    for (const node of row.parentNode.querySelectorAll('[tabindex="0"]')) node.tabIndex = -1;
    for (const node of [row, ...row.querySelectorAll("input")]) node.tabIndex = 0;
    if (event.target.tagName === "INPUT") event.target.select();
  });

  // Scrolls the tree alone, so that a phone's page stays where it is.
  document.addEventListener("queuescope:painted", () => {
    const row = document.querySelector('.tree-row[aria-selected="true"]');
    if (row && row !== revealed) {
      const box = row.closest(".tree-rows");
      const [inner, outer] = [row.getBoundingClientRect(), box.getBoundingClientRect()];
      if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
    }
    revealed = row;
    // The row that opened a dialog may be gone after it, so the keyboard resumes at the chosen one.
    const open = Boolean(q.state.view.dialog?.startsWith("tree-"));
    if (open && !inDialog) document.querySelector('.modal input[name="name"]')?.select();
    if (inDialog && !open) row?.focus({ preventScroll: true });
    inDialog = open;
  });

  const unmark = () => document.querySelector(".drop-target")?.classList.remove("drop-target");
  document.addEventListener("dragstart", (event) => {
    dragged = event.target.matches?.(".tree-name") ? rowOf(event).dataset.path : null;
    if (dragged) event.dataTransfer.setData("text/plain", dragged);
  });
  document.addEventListener("dragover", (event) => {
    const row = dragged && rowOf(event);
    unmark();
    if (!row || row.dataset.path === dragged) return;
    event.preventDefault();
    row.classList.add("drop-target");
  });
  document.addEventListener("drop", (event) => {
    const row = dragged && rowOf(event);
    if (!row) return;
    event.preventDefault();
    q.view({ queue: dragged, dialog: "tree-move", to: row.dataset.path });
  });
  document.addEventListener("dragend", () => {
    dragged = null;
    unmark();
  });
})();
