// Toasts, and the banner that says when work is not being saved.
(() => {
  const { createElement, Fragment, memo, useState } = React;
  const q = window.queuescope;
  const ICONS = { info: "info-circle", good: "check-circle", warn: "exclamation-triangle", bad: "exclamation-octagon" };
  const icon = (name) => createElement("i", { className: `bi bi-${name}`, "aria-hidden": true });
  let counter = 0;

  function trouble({ phase, cause, pending }) {
    const kept = pending ? `${pending === 1 ? "Your edit is" : `${pending} edits are`} kept in this tab` : "Edits are kept in this tab";
    if (phase === "unsaved") return `Not saved: ${cause}. ${kept} and will be saved when it is back. Export still works.`;
    if (phase === "offline") return `Not saved: the server is not answering. ${kept} and will be sent when it is back.`;
    if (phase === "waiting") return `You have used your share of this server for now, and others are working too. ${kept}; it carries on in a moment.`;
    return "";
  }

  q.Messages = memo(() => {
    const [toasts, setToasts] = useState([]);
    const [banner, setBanner] = useState("");
    const dismiss = (id) => setToasts((all) => all.filter((toast) => toast.id !== id));
    q.setStatus = (status) => setBanner(trouble(status));
    q.toast = (text, tone = "info") => {
      const id = ++counter;
      setToasts((all) => [...all.filter((toast) => toast.text !== text).slice(-3), { id, text, tone }]);
      setTimeout(() => dismiss(id), (tone === "bad" ? 10000 : 4000) + 40 * text.length);
    };

    const toast = ({ id, text, tone }) =>
      createElement(
        "div",
        { key: id, className: `message tone-${tone}`, role: tone === "bad" ? "alert" : "status" },
        icon(ICONS[tone]),
        createElement("span", null, text),
        createElement("button", { className: "button quiet small square", "aria-label": "Dismiss", onClick: () => dismiss(id) }, icon("x-lg")),
      );
    return createElement(
      Fragment,
      null,
      banner && createElement("div", { className: "trouble", role: "alert" }, icon("cloud-slash"), banner),
      createElement("div", { className: "messages" }, toasts.map(toast)),
    );
  });
})();
