// Gives one of the sentences in index.html, with its {braces} filled in.
if (pig.supported) {
  const { content } = document.getElementById("sentences");
  pig.say = (id, values = {}) =>
    (content.getElementById(id)?.textContent ?? id).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}
