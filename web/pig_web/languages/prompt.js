// Chooses the visitor's language, and translates the page before it is first painted. The build
// lists the site's languages, each with a script that calls `pig.translate`. English needs none.
if (pig.supported && pig.site?.languages) {
  const { languages } = pig.site;
  const tags = Object.keys(languages);
  const nearest = (wanted) => {
    const tag = (wanted ?? "").toLowerCase().replace("_", "-");
    const base = tag.split("-")[0];
    return [tag, base].find((each) => tags.includes(each)) ?? tags.find((each) => each.startsWith(`${base}-`));
  };
  const inTheLink = new URLSearchParams(location.search).get("lang");
  if (inTheLink !== null && !nearest(inTheLink)) pig.link.ignored.lang = inTheLink;
  const chosen = [inTheLink, pig.readStored("language"), ...navigator.languages, "en"].map(nearest).find(Boolean);

  const menu = document.getElementById("language");
  for (const tag of tags) menu.append(Object.assign(new Option(languages[tag].name, tag), { lang: tag }));
  menu.value = "en"; // unless the script below arrives
  menu.parentElement.hidden = false;

  pig.translate = (language, dir) => {
    const texts = new Map(Object.entries(language.texts));
    const translated = (text) => {
      const found = texts.get(text.replace(/\s+/g, " ").trim());
      return found ? text.replace(text.trim(), () => found) : text;
    };
    const visit = (node) => {
      if (node.nodeType === Node.TEXT_NODE) node.data = translated(node.data);
      if (node.matches?.("script, style, kbd, svg, h1, #language")) return;
      // These are the attributes that the build translates, or fills in with a menu's texts.
      for (const attribute of node.attributes ?? [])
        if (/^(aria-label|title|label|data-(help|name))$/.test(attribute.name)) attribute.value = translated(attribute.value);
      (node instanceof HTMLTemplateElement ? node.content : node).childNodes.forEach(visit);
    };
    visit(document.documentElement);
    Object.assign(document.documentElement, { lang: chosen, dir });
    menu.value = chosen;
    pig.language = JSON.stringify(language); // for Python
  };
  // A script that is written into the page holds up the rest of it, so no English is ever seen.
  if (chosen !== "en") document.write(`<script src="${languages[chosen].path}"><\/script>`);
}
