// Keeps the page and the URL alike. The URL is `#NAME?q=...&family=...`, with each part optional, and all that is drawn
// follows from it. The entry in the history adds the reader's place: rows shown, scroll positions and the link followed.

const [searchBox, count, list, main] = ["q", "count", "list", "main"].map((id) => document.getElementById(id));
const FILTERS = { family: families, generation: data.generations.filter((name) => name), processor: [...generationOf.keys()] };
const ROWS_AT_ONCE = 300;
let query;
let shown = ROWS_AT_ONCE;
// The address that is drawn.
let drawn;
let saveTimer;

function address({ name, ...parameters }) {
  const text = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)));
  return "#" + encodeURIComponent(name) + (text && "?" + text);
}

// The query of the URL, and a sentence for each filter in it that cannot be applied.
function parseAddress() {
  const [, path, text] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const get = (key, from = text) => new URLSearchParams(from).get(key) ?? "";
  // Unlike `decodeURIComponent`, this takes a stray `%`.
  const name = get("name", "name=" + path.replace(/[+&]/g, encodeURIComponent));
  const [parsed, problems] = [{ name, form: get("form"), q: get("q") }, []];
  for (const [key, known] of Object.entries(FILTERS)) {
    const wanted = key === "processor" ? data.processors.find((it) => it.aliases?.includes(get(key)))?.name ?? get(key) : get(key);
    parsed[key] = known.includes(wanted) ? wanted : "";
    if (wanted !== parsed[key]) problems.push(`There is no ${key} ${wanted}, so that filter is left out.`);
  }
  if (parsed.processor && parsed.generation) parsed.generation = generationOf.get(parsed.processor);
  return [parsed, problems];
}

function drawControls() {
  if (searchBox.value !== query.q) searchBox.value = query.q;
  for (const [key, known] of Object.entries(FILTERS)) {
    const control = document.getElementById(key);
    const options = known.filter((name) => key !== "processor" || isChosen(name, { generation: query.generation }));
    control.replaceChildren(control.options[0], ...options.map((name) => new Option(name)));
    control.value = query[key];
    control.hidden = known.length < 2 && !query[key];
  }
  document.getElementById("title").href = address({ ...query, name: "", form: "", q: "" });
}

function moreButton(total) {
  const onclick = ({ target }) => {
    const [pane, firstNew] = [target.parentElement, shown];
    shown *= 3;
    save();
    draw();
    pane.querySelectorAll(":scope > a, .overview a")[firstNew]?.focus({ preventScroll: true });
  };
  return total > shown && element("button", { onclick }, `Show more of the ${total}`);
}

function draw() {
  const [parsed, problems] = parseAddress();
  const place = history.state ?? {};
  [query, drawn, shown] = [parsed, location.hash, place.shown ?? ROWS_AT_ONCE];
  drawControls();

  const found = search(query);
  const meant = query.name ? named(query.name, query) : [];
  const operation = meant.length === 1 ? meant[0] : undefined;
  const machineCode = query.name ? [] : decoded(query);
  if (operation && !place.shown) shown = Math.max(shown, found.indexOf(operation) + ROWS_AT_ONCE / 10);
  const rows = found.slice(0, shown);
  const view = operation ? details(operation, query) : query.name ? choices(meant, query)
    : [...machineCode, overview(rows, query) || (!machineCode.length && nothingFound(query)), moreButton(found.length)];
  main.replaceChildren(...problems.map((text) => remark(text)), ...view.filter((node) => node));

  const links = operation ? rows.map((one) => Object.assign(link(one, query), one === operation && { ariaCurrent: "page" })) : [];
  list.replaceChildren(...links, (operation && moreButton(found.length)) || "");
  list.hidden = !links.length;
  count.textContent = machineCode.length && !found.length ? "decoded" : `${found.length} of ${data.operations.length}`;
  document.title = [operation?.name ?? query.name, `${data.name} instructions`].filter((part) => part).join(" - ");
  [list.scrollTop, main.scrollTop, main.scrollLeft] = [place.list ?? 0, place.main ?? 0, 0];
}

// Draws what a link or the history has led to, and gives it the focus.
function arrive() {
  draw();
  const { followed, main: wasScrolled } = history.state ?? {};
  const back = [...main.querySelectorAll("a")].find((one) => one.hash === followed);
  const target = back ?? (query.name ? document.getElementById(`form-${query.form}`) ?? main.querySelector("h2") : searchBox);
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  if (wasScrolled === undefined && target.matches("h3")) target.scrollIntoView();
  target.focus({ preventScroll: true });
}

function save(followed = history.state?.followed) {
  clearTimeout(saveTimer);
  if (location.hash === drawn) history.replaceState({ shown, list: list.scrollTop, main: main.scrollTop, followed }, "");
}

// Goes to another query. Only a change of view is a step in the history.
function change(parts) {
  const next = { ...query, form: "", ...parts };
  const isStep = next.name !== query.name;
  if (isStep) save();
  history[isStep ? "pushState" : "replaceState"](null, "", address(next));
  draw();
}

document.getElementById("title").textContent = `${data.name} instructions`;
searchBox.addEventListener("input", () => change({ name: "", q: searchBox.value }));
searchBox.addEventListener("keydown", ({ key }) => {
  if (key !== "Enter") return;
  if (query.name) change({ name: "" });
  // Text such as `fadd` is a name first, and bytes second.
  (main.querySelector(".overview a") ?? main.querySelector("a"))?.click();
});
for (const key of Object.keys(FILTERS)) {
  document.getElementById(key).addEventListener("input", ({ target: { value } }) => {
    const losesProcessor = key === "generation" && value && generationOf.get(query.processor) !== value;
    change({ [key]: value, ...(losesProcessor && { processor: "" }) });
  });
}
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === searchBox) return;
  event.preventDefault();
  searchBox.select();
  searchBox.focus();
});
addEventListener("click", (event) => {
  const followed = event.target.closest("a");
  if (!followed || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  save(followed.hash);
  // From one instruction to the next, the list stays where it is.
  if (followed.hash !== location.hash) history.pushState(list.contains(followed) ? { shown, list: list.scrollTop } : null, "", followed.href);
  arrive();
});
// Browsers limit how often the history may be written.
for (const pane of [list, main]) {
  pane.addEventListener("scroll", () => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(() => save(), 100);
  });
}
addEventListener("beforeunload", () => save());
addEventListener("popstate", arrive);
history.scrollRestoration = "manual";
arrive();
