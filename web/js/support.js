// Tells a browser that is too old so, in JavaScript that any browser can read. Each test is of a
// feature that arrived in the oldest version that can run Pyodide and our styles.
var pig = {};
pig.supported = Boolean(
  window.CSS &&
    CSS.supports("selector(:has(a))") && // Firefox 121
    CSS.supports("color", "color-mix(in srgb, red, red)") && // Chrome 111
    HTMLScriptElement.supports &&
    HTMLScriptElement.supports("importmap") && // Safari 16.4
    window.HTMLDialogElement
);
if (!pig.supported) {
  document.documentElement.className = "too-old";
  document.documentElement.setAttribute("data-state", "failed");
}
