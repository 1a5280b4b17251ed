// Moves the parts of each feature's page.html to where they belong. A part says where with one of
// four attributes, as in <template data-after="#status">. It is done here, and not in Python, so
// that the prompt is whole when it is first painted.
if (pig.supported) {
  for (const how of ["before", "after", "prepend", "append"])
    for (const template of document.querySelectorAll(`template[data-${how}]`)) {
      const place = document.querySelector(template.dataset[how]);
      (place.content ?? place)[how](template.content); // the place may be a template too
    }
}
