// Says why the game can't start, and tries again without losing what was typed.
{
  const root = document.documentElement;
  const $ = (id) => document.getElementById(id);

  // A history entry's state outlives a reload, even where storage is blocked.
  const carrying = () => (typeof history.state === "object" && history.state) || {};
  pig.carried = carrying();
  if (history.state === pig.carried) history.replaceState(null, "");
  pig.carry = (more) => history.replaceState({ ...carrying(), ...more }, "");
  const opened = location.href;
  pig.reload = () => {
    // An answer that Python has read must not be given again.
    pig.carry({ prompt: { ...pig.readPrompt(), ...(root.dataset.state === "ready" && { button: "" }) } });
    // The new version gets the link that this one could not follow, even if it has been used up.
    if (pig.outdated && pig.link.isUnknown) history.replaceState({ ...carrying(), caughtUp: true }, "", opened);
    location.reload();
  };

  pig.warn = (cause, detail = "") => {
    root.dataset.state = "failed";
    $("failure-cause").textContent = cause;
    $("failure-detail").textContent = detail;
    $("failure-detail").hidden = !detail;
    if (!$("failure").open) $("failure").showModal();
  };
  pig.recover = (state) => {
    root.dataset.state = state;
    $("failure").close();
  };
  pig.fail = (cause, detail) => {
    if (pig.hasFailed || root.dataset.state === "ready") return;
    pig.hasFailed = true;
    pig.warn(cause, detail);
  };

  // Reloading could leave for the browser's error page, or the host's. Asking for the page
  // first also renews it, in case a deploy has taken away the files that it names.
  $("retry").addEventListener("click", () => {
    $("failure-retry").textContent = pig.say("trying");
    const stay = (sentence, values) => ($("failure-retry").textContent = pig.say(sentence, values));
    fetch(location.href, { cache: "reload" }).then(
      ({ ok, status }) => (ok ? pig.reload() : stay("still-refused", { status })),
      () => stay("still-offline"),
    );
  });
  // Escape or Back must not leave a dead page with no explanation. Nor may they reopen a modal
  // dialog, as Back could then never leave.
  $("failure").addEventListener("close", () => {
    if (root.dataset.state !== "failed" || $("failure").open) return;
    pig.closePrompt();
    $("failure").show();
  });
}
