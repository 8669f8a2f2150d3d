// Present in the browser: full screen, and the keys of a clicker.
(() => {
  const q = window.queuescope;

  q.commands.fullScreen = async () => {
    if (document.fullscreenElement) return document.exitFullscreen();
    if (!document.fullscreenEnabled) return q.toast("This browser offers no full screen here.", "warn");
    return document.documentElement.requestFullscreen();
  };

  document.addEventListener("queuescope:painted", () => {
    if (document.fullscreenElement && !document.querySelector(".stage")) document.exitFullscreen();
  });

  // A control that was reached with Tab keeps its arrow keys. One that was only clicked does not stop the walk.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);

  function buttonFor({ key, target }) {
    if (key === "Escape") return !target.hasTyping?.() && document.getElementById("stage-exit");
    const arrow = key === "ArrowLeft" || key === "ArrowRight";
    if (arrow ? tabbed || target.hasTyping?.() : key !== "PageUp" && key !== "PageDown") return null;
    return document.querySelector(`.stage [aria-keyshortcuts~="${key}"]`);
  }

  addEventListener(
    "keydown",
    (event) => {
      tabbed ||= event.key === "Tab";
      if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector(".modal.show, .dropdown-menu.show")) return;
      const button = buttonFor(event);
      if (!button) return;
      event.preventDefault();
      button.click();
    },
    true,
  );
})();
