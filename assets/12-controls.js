// Inputs and forms. What is being typed belongs to the user: the server's value replaces it only once it is settled.
(() => {
  const { createElement, Fragment, useEffect, useId, useLayoutEffect, useRef, useState } = React;
  const q = window.queuescope;
  const PAUSE_MS = 450;
  const MAX_UPLOAD = 64 * 2 ** 20;

  const isToggle = (node) => node.type === "checkbox" || node.type === "radio";
  const isTyped = (node) => node.tagName !== "SELECT" && !isToggle(node) && !["range", "file"].includes(node.type);
  const problem = (id, text) => text && createElement("span", { id, className: "field-error", role: "alert" }, text);

  function valueOf(node) {
    if (node.type === "checkbox") return node.checked;
    return node.multiple ? [...node.selectedOptions].map((option) => option.value) : node.value;
  }

  q.upload = async (action, files) => {
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD) {
      return q.toast("The page takes up to 64 MiB at once. Use `queuescope import` for larger files.", "bad");
    }
    const read = (file) =>
      new Promise((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () => resolve({ name: file.name, data: reader.result.split("base64,")[1] ?? "" });
        reader.onerror = () => reject(new Error(`“${file.name}” cannot be read. If it is a folder, choose the files in it.`));
        reader.readAsDataURL(file);
      });
    document.documentElement.dataset.phase = "busy";
    try {
      q.lastUpload = await Promise.all(files.map(read));
    } catch (error) {
      q.refresh();
      return q.toast(error.message, "bad");
    }
    return q.act(action, q.lastUpload);
  };

  function Control({ tag, act, live, value, checked, children, ...attributes }) {
    const ref = useRef();
    const errorId = useId();
    const [error, setError] = useState("");
    const own = useRef({ typed: false, sending: 0 }).current;
    const identity = JSON.stringify(act);
    Object.assign(own, { act, live, value, checked });

    function show() {
      const node = ref.current;
      if (!node || own.typed || own.sending || node.type === "file") return;
      if (isToggle(node)) node.checked = Boolean(own.checked);
      else if (node.multiple) for (const option of node.options) option.selected = own.value?.includes(option.value);
      else if (node.value !== String(own.value ?? "")) node.value = own.value ?? "";
    }

    function revert() {
      clearTimeout(own.timer);
      Object.assign(own, { typed: false, sent: undefined });
      setError("");
      show();
    }

    // While typing goes on, the text stays as typed: "1." must not turn into "1".
    async function commit(stillTyping = false) {
      const node = ref.current;
      clearTimeout(own.timer);
      if (!node || !own.act) return;
      const given = valueOf(node);
      if (node.validity.badInput) return stillTyping || setError("Enter a number.");
      if (isTyped(node) && (!own.typed || given === own.sent)) return stillTyping || own.refused || own.sending || revert();
      own.sent = given;
      own.sending += 1;
      const refused = await q.send(own.act, given, { latest: (node.type === "range" || stillTyping) && own.identity });
      own.sending -= 1;
      if (isTyped(node) && given !== node.value) return;
      own.refused = refused;
      if (refused && isTyped(node) && node.isConnected) return setError(refused);
      if (refused) q.toast(refused, "bad");
      if (stillTyping && node === document.activeElement) setError("");
      else revert();
      if (node.type === "radio") document.dispatchEvent(new Event("queuescope:radios"));
    }

    function input() {
      const node = ref.current;
      if (node.type === "range" && (own.live ?? own.act?.kind === "view")) return commit();
      own.typed = true;
      clearTimeout(own.timer);
      if (own.live && isTyped(node) && (node.value || own.act.kind === "view")) {
        own.timer = setTimeout(() => commit(true), own.act.kind === "view" ? PAUSE_MS / 3 : PAUSE_MS);
      }
    }

    function change() {
      const node = ref.current;
      if (node?.type !== "file") return commit();
      if (node.files.length) q.upload(own.act, [...node.files]);
      node.value = "";
    }

    useLayoutEffect(() => {
      // A field that now edits something else, or whose value changed elsewhere, drops what it held.
      const focused = ref.current === document.activeElement;
      const settled = !own.sending && (!focused || own.sent === ref.current.value);
      if ((identity !== own.identity || value !== own.shown) && settled) revert();
      Object.assign(own, { identity, shown: value });
      Object.assign(ref.current, { action: act, hasTyping: () => own.typed && own.sent !== ref.current.value });
      show();
    });

    useEffect(() => {
      const node = ref.current;
      const stop = new AbortController();
      const on = (target, type, listener) => target?.addEventListener(type, listener, { signal: stop.signal });
      on(node, "input", input);
      on(node, "change", change);
      on(node, "blur", () => isTyped(node) && own.typed && commit());
      on(node, "keydown", (event) => {
        if (event.key === "Enter" && tag === "input" && isTyped(node) && !event.isComposing) commit();
        if (event.key !== "Escape" || !own.typed || !own.act) return;
        event.stopPropagation();
        revert();
      });
      on(node.form, "queuescope:accepted", revert);
      if (node.type === "radio") on(document, "queuescope:radios", show);
      return () => stop.abort();
    }, []);

    const described = [attributes["aria-describedby"], error && errorId].filter(Boolean).join(" ") || undefined;
    const props = { ...attributes, ref, "aria-describedby": described };
    if (error) {
      // The error stands inside the label, and must not become part of the field's name.
      props["aria-label"] ??= ref.current?.closest("label")?.querySelector(".field-label")?.textContent;
      props["aria-invalid"] = true;
    }
    if (attributes.type === "radio") props.value = value;
    return createElement(Fragment, null, createElement(tag, props, children), problem(errorId, error));
  }

  function Form({ tag, act, children, ...attributes }) {
    const [error, setError] = useState("");
    async function onSubmit(event) {
      event.preventDefault();
      const form = event.currentTarget;
      const named = [...form.elements].filter((node) => node.name && (node.type !== "radio" || node.checked));
      const fields = Object.fromEntries(named.map((node) => [node.name, valueOf(node)]));
      const refused = await q.send(act, undefined, { fields });
      setError(refused);
      if (!refused) form.dispatchEvent(new Event("queuescope:accepted"));
    }
    return createElement("form", { ...attributes, onSubmit }, children, problem(undefined, error));
  }

  Object.assign(q.elements, { input: Control, select: Control, textarea: Control, form: Form });
})();
