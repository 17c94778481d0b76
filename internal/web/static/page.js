"use strict";

const $ = (id) => document.getElementById(id);
const form = $("form");

// What the sample's file says of itself, or null without one.
let inspected = null;
// The form behind the report on show.
let analysed = null;
// The latest request to each address. Answers to earlier ones are dropped.
const latest = {};

// post returns the server's answer, or null after showing its errors.
async function post(address, body, focusError) {
  const request = (latest[address] = {});
  let errors;
  try {
    const response = await fetch(address, { method: "POST", body });
    const answer = response.headers.has("Content-Disposition") ? await response.blob() : await response.json();
    if (latest[address] !== request) return new Promise(() => {}); // its caller must not undo the later one's work
    if (response.ok) return answer;
    errors = answer.errors;
  } catch {
    errors = { "": "pleat did not answer. Is it still running, and are the files under 64 MB and unchanged since you chose them?" };
  }
  showErrors(errors, focusError);
  return null;
}

function clearErrors() {
  $("form-error").textContent = "";
  for (const message of form.querySelectorAll(".field .error")) message.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

function showErrors(errors, focus) {
  clearErrors();
  for (const [field, text] of Object.entries(errors)) {
    const input = field && $(field);
    if (!input || input.disabled) {
      $("form-error").textContent = text;
      continue;
    }
    const message = Object.assign(document.createElement("p"), { className: "error", id: `${field}-error`, role: "alert", textContent: text });
    input.after(message);
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", message.id);
    if (input.closest("details")) $("more").open = true;
  }
  if (focus) form.querySelector("[aria-invalid]")?.focus();
}

// ask shows a field, or hides it and keeps it out of the form.
function ask(id, wanted) {
  $(id).disabled = !wanted;
  $(id).closest(".field").hidden = !wanted;
}

function askForWhatIsMissing() {
  ask("column", inspected?.columns.length > 1);
  ask("units", inspected && !inspected.unit);
  const raw = inspected && (inspected.unit || $("units").value) === "mdeg";
  ask("concentration", raw);
  ask("path-length", raw);
}

async function inspect() {
  clearErrors();
  inspected = null;
  const body = new FormData();
  for (const id of ["cd", "baseline"]) for (const file of $(id).files) body.append(id, file);
  if ([...body].length > 0) inspected = await post("inspect", body, false);
  $("preview").hidden = !inspected;
  if (inspected) {
    $("detected").textContent = inspected.summary;
    $("preview-figure").innerHTML = inspected.figure; // the server escapes all text in it
    const options = [new Option("Choose…", ""), ...inspected.columns.map((name) => new Option(name, name))];
    if (!inspected.series) options.push(new Option("All are repeats: average them", "*"));
    $("column").replaceChildren(...options);
  }
  askForWhatIsMissing();
}

async function analyse() {
  clearErrors();
  $("status").textContent = "Working…";
  const body = new FormData(form);
  const answer = await post("analyse", body, true);
  $("results").hidden = !answer;
  $("status").textContent = answer ? "Done. Hover over a figure for its values." : "There is no report: see the error in the form.";
  if (!answer) return;
  analysed = body;
  $("report").srcdoc = answer.report;
  $("command").textContent = answer.command;
  $("results").focus({ preventScroll: true });
  $("status").scrollIntoView({ block: "nearest" });
}

// withdrawReport keeps a verdict from standing beside a form that it is not of.
function withdrawReport() {
  if (!analysed || describe(analysed) === describe(new FormData(form))) return;
  analysed = null;
  $("results").hidden = true;
  $("status").textContent = "The form has changed. Analyse it for a new report.";
}

function describe(body) {
  const fields = [...body].filter(([name]) => name !== "download");
  return JSON.stringify(fields.map(([name, value]) => [name, value instanceof File ? value.name && [value.name, value.lastModified] : value]));
}

function fitReport() {
  const page = $("report").contentDocument?.documentElement;
  if (page) $("report").style.height = `${Math.ceil(page.getBoundingClientRect().height) + 4}px`;
}

async function download(format) {
  analysed.set("download", format);
  const file = await post("analyse", analysed, true);
  if (!file) return;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `pleat.${format}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function loadExample() {
  form.reset();
  const get = async (name) => new File([await (await fetch(`example/${name}`)).blob()], name);
  for (const [id, name] of [["cd", "sample.csv"], ["baseline", "buffer.csv"]]) {
    const transfer = new DataTransfer();
    transfer.items.add(await get(name));
    $(id).files = transfer.files;
  }
  $("sequence").value = await (await get("protein.fasta")).text();
  $("concentration").value = "0.15 mg/ml";
  $("path-length").value = "1 mm";
  await inspect();
  await analyse();
}

// readText honours a byte-order mark, as File.text does not.
function readText(file) {
  return new Promise((resolve) => Object.assign(new FileReader(), { onload: (event) => resolve(event.target.result) }).readAsText(file));
}

for (const zone of form.querySelectorAll(".drop")) {
  const input = zone.querySelector("input, textarea");
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", async (event) => {
    zone.classList.remove("over");
    const files = event.dataTransfer.files;
    if (files.length === 0) return;
    if (input.type === "file") input.files = files;
    else input.value = await readText(files[0]);
    input.dispatchEvent(new Event("change"));
  });
}
// A file dropped beside its box would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  window.addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

$("cd").addEventListener("change", () => {
  $("units").value = ""; // the last file's unit says nothing of this one
  inspect();
});
for (const type of ["input", "change"]) form.addEventListener(type, withdrawReport, true);
$("baseline").addEventListener("change", inspect);
$("units").addEventListener("change", askForWhatIsMissing);
$("example").addEventListener("click", loadExample);
$("report").addEventListener("load", fitReport);
window.addEventListener("resize", fitReport);
$("downloads").addEventListener("click", (event) => event.target.value && download(event.target.value));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  analyse();
});
form.addEventListener("reset", () => {
  clearErrors();
  inspected = analysed = null;
  askForWhatIsMissing();
  $("preview").hidden = $("results").hidden = true;
  $("status").textContent = "The report will appear here.";
});
inspect(); // a browser may restore the files after a reload
