// What happens in the browser alone: the theme, the clipboard, downloads, dropped files and shortcut keys.
(() => {
  const q = window.queuescope;
  const root = document.documentElement;
  const THEME = "queuescope.theme";

  const system = matchMedia("(prefers-color-scheme: dark)");
  const showTheme = () => (root.dataset.bsTheme = q.stored("localStorage", THEME) ?? (system.matches ? "dark" : "light"));
  showTheme();
  system.addEventListener("change", showTheme);

  q.commands.theme = () => {
    localStorage.setItem(THEME, root.dataset.bsTheme === "dark" ? "light" : "dark");
    showTheme();
    q.refresh();
  };

  q.commands.focus = (id) => document.getElementById(id).focus();

  // A share link, in full.
  q.elements.Address = ({ tag, path, link, ...attributes }) => {
    const value = `${location.origin}${q.PREFIX}${path.slice(1)}?link=${link}`;
    return React.createElement("input", { ...attributes, value, className: "input mono", readOnly: true, onFocus: (event) => event.target.select() });
  };

  q.commands.copy = (id) => {
    const node = document.getElementById(id);
    if (node.select) node.select();
    else getSelection().selectAllChildren(node);
    // navigator.clipboard is missing on plain http, which is how a classroom is often served.
    q.toast(...(document.execCommand("copy") ? ["Copied.", "good"] : ["Selected. Press Ctrl+C to copy."]));
  };

  // Sends the files that were last chosen again, to another action.
  q.commands.resend = (action) => (q.lastUpload ? q.act(action, q.lastUpload) : q.toast("Choose the files again.", "warn"));

  q.save = (name, base64) => {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };

  // On a phone the pages scroll sideways.
  let shownPath;
  document.addEventListener("queuescope:painted", ({ detail: { path } }) => {
    if (path !== shownPath) document.querySelector(".pages [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    shownPath = path;
  });

  // A drop goes to the file input of the nearest [data-drop] area, or else to Import.
  const dropTarget = (event) =>
    event.dataTransfer.types.includes("Files") &&
    (event.target.closest?.("[data-drop]")?.querySelector("[type=file]") ?? document.getElementById("import-files"));
  let dragTimer;
  addEventListener("dragover", (event) => {
    if (!dropTarget(event)) return;
    event.preventDefault();
    root.classList.add("dropping");
    clearTimeout(dragTimer);
    dragTimer = setTimeout(() => root.classList.remove("dropping"), 400);
  });
  addEventListener("drop", (event) => {
    const input = dropTarget(event);
    if (!input) return;
    event.preventDefault();
    root.classList.remove("dropping");
    q.upload(input.action, [...event.dataTransfer.files]);
  });

  // Whatever declares aria-keyshortcuts is clicked by those keys. A field keeps the keys that it has a use for.
  addEventListener("keydown", (event) => {
    const field = event.target.closest?.("input:not([type=checkbox], [type=file]), select, textarea");
    const control = event.ctrlKey || event.metaKey;
    if (event.defaultPrevented || !event.key || (field && (!control || field.hasTyping?.()))) return;
    const key = event.key === " " ? "Space" : event.key;
    const keys = [control && "Control", event.altKey && "Alt", event.shiftKey && "Shift", key].filter(Boolean).join("+");
    if (key === "Space" && event.target.closest?.("a, button, input, summary")) return;
    const within = document.querySelector(".modal.show") ?? document;
    const button = within.querySelector(`[aria-keyshortcuts~="${CSS.escape(keys)}" i]`);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
})();
