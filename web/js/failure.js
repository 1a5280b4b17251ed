// Says why the game can't start, and tries again without losing what was typed.
{
  const root = document.documentElement;
  const $ = (id) => document.getElementById(id);

  // A history entry's state outlives a reload, even where storage is blocked.
  pig.carried = history.state ?? {};
  history.replaceState(null, "");
  pig.carry = (more) => history.replaceState({ ...history.state, ...more }, "");
  pig.reload = () => {
    pig.carry({ prompt: pig.readPrompt() });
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

  // Reloading with no connection would leave for the browser's error page. Asking for the page
  // first also renews it, in case a deploy has taken away the files that it names.
  $("retry").addEventListener("click", () => {
    $("failure-retry").textContent = pig.say("trying");
    fetch(location.href, { cache: "reload" }).then(pig.reload, () => {
      $("failure-retry").textContent = pig.say("still-offline");
    });
  });
  // Escape would leave a dead page with no explanation.
  $("failure").addEventListener("close", () => root.dataset.state === "failed" && $("failure").showModal());
}
