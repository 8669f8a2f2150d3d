// Opening a lesson, or answering its question, removes the button that had the focus. It goes to what is new.
document.addEventListener("queuescope:painted", () => {
  const arrival = [...document.querySelectorAll("[data-arrival]")].at(-1);
  if (!arrival || arrival.arrived) return;
  arrival.arrived = true;
  if (document.activeElement === document.body) arrival.focus({ preventScroll: arrival.tagName === "H1" });
  if (arrival.tagName === "H1") scrollTo(0, 0);
});
